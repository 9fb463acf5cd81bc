/* The pinned memory has two halves: one is on the bus while a few threads pack or unpack the other. */

#include "relay.h"

#include <pthread.h>

/* One thread cannot copy as fast as the bus moves. */
enum { HALF_BYTES = 32 << 20, MOST_THREADS = 16, LEAST_BYTES_PER_THREAD = 1 << 20 };

static cl_mem pinned;
static void *halves;

typedef struct piece {
    const stage_array *array;
    int is_upload;
    clm_int first, count;
    char *packed;
} piece;

static void *copy_piece(void *argument) {
    const piece *p = argument;
    (p->is_upload ? stage_pack : stage_unpack)(p->array, p->first, p->count, p->packed);
    return NULL;
}

static void copy_in_parallel(piece whole) {
    const clm_int size = whole.array->element_size, worth = 1 + whole.count * size / LEAST_BYTES_PER_THREAD;
    const int count = worth < MOST_THREADS ? (int)worth : MOST_THREADS;
    piece shares[MOST_THREADS];
    pthread_t threads[MOST_THREADS];
    int is_started[MOST_THREADS] = {0};
    for (int i = count - 1; i >= 0; i--) {
        const clm_int begin = whole.count * i / count, end = whole.count * (i + 1) / count;
        shares[i] = (piece){whole.array, whole.is_upload, whole.first + begin, end - begin,
                            whole.packed + begin * size};
        is_started[i] = i > 0 && pthread_create(&threads[i], NULL, copy_piece, &shares[i]) == 0;
        if (!is_started[i])
            copy_piece(&shares[i]);
    }
    for (int i = 0; i < count; i++)
        if (is_started[i])
            pthread_join(threads[i], NULL);
}

static piece piece_at(const stage_array *array, int is_upload, clm_int index) {
    const clm_int most = HALF_BYTES / array->element_size, left = array->length * array->lines - index * most;
    return (piece){array, is_upload, index * most, left < most ? left : most,
                   (char *)halves + index % 2 * HALF_BYTES};
}

static clm_status start_transfer(clm_handle h, piece p) {
    const clm_int words = p.array->element_size / (clm_int)sizeof(cl_half);
    const size_t offset = (size_t)(p.first * words);
    const clm_status status =
        p.is_upload
            ? clm_hset_vector_async(h, p.count * words, (cl_half *)p.packed, 1, p.array->buffer, offset, 1)
            : clm_hget_vector_async(h, p.count * words, p.array->buffer, offset, 1, (cl_half *)p.packed, 1);
    clFlush(clm_queue(h));
    return status;
}

/* An upload packs one piece ahead of the bus, and a download unpacks one behind it. */
clm_status relay_move(clm_handle h, int is_upload, const stage_array *array) {
    clm_status status = pinned ? CLM_OK : clm_alloc_pinned(h, 2 * (size_t)HALF_BYTES, &pinned, &halves);
    for (clm_int index = 0; !status && piece_at(array, is_upload, index ? index - 1 : 0).count > 0; index++) {
        const clm_int moved = index - is_upload, copied = index - !is_upload;
        if (moved >= 0 && piece_at(array, is_upload, moved).count > 0)
            status = start_transfer(h, piece_at(array, is_upload, moved));
        if (!status && copied >= 0 && piece_at(array, is_upload, copied).count > 0)
            copy_in_parallel(piece_at(array, is_upload, copied));
        status = status ? status : clm_sync(h);
    }
    return status;
}

void relay_release(clm_handle h) {
    clm_free_pinned(h, pinned, halves);
    pinned = NULL;
}
