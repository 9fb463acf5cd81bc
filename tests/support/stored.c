#include "stored.h"

#include <stdio.h>

typedef struct place {
    clm_int row, col;
} place;

/* CBLAS's rules, each written out for itself. */
static place place_of(const stored *a, clm_int i, clm_int j) {
    const int by_rows = a->layout == CLM_ROW_MAJOR;
    const clm_int n = a->n;
    if (a->kind == FULL)
        return (place){i, j};
    if (a->kind == BAND)
        return by_rows ? (place){a->kl + j - i, i} : (place){a->ku + i - j, j};
    if (a->uplo == CLM_UPPER)
        return (place){by_rows ? j + i * (2 * n - i - 1) / 2 : i + j * (j + 1) / 2, 0};
    return (place){by_rows ? j + i * (i + 1) / 2 : i + j * (2 * n - j - 1) / 2, 0};
}

wide stored_get(const stored *a, clm_int i, clm_int j) {
    const place at = place_of(a, i, j);
    return operand_get(&a->data, at.row, at.col);
}

void stored_set(stored *a, clm_int i, clm_int j, wide value) {
    const place at = place_of(a, i, j);
    operand_set(&a->data, at.row, at.col, value);
}

void stored_expect(stored *a, clm_int i, clm_int j, wide value, long double tolerance) {
    const place at = place_of(a, i, j);
    operand_expect(&a->data, at.row, at.col, value, tolerance);
}

static stored with_entries(clm_handle h, clm_type type, stored a) {
    a.layout = random_layout();
    if (a.kind == FULL)
        a.data = matrix_new(h, type, a.layout, a.m, a.n);
    else if (a.kind == BAND)
        a.data = matrix_new(h, type, CLM_COL_MAJOR, a.kl + a.ku + 1, a.layout == CLM_ROW_MAJOR ? a.m : a.n);
    else
        a.data = vector_new(h, type, a.n * (a.n + 1) / 2, 1);
    FOR_EACH_ENTRY(&a, i, j) {
        stored_set(&a, i, j, random_number(type));
    }
    return a;
}

stored general_new(clm_handle h, clm_type type, storage kind, clm_int m, clm_int n, clm_int kl, clm_int ku) {
    return with_entries(
        h, type,
        (stored){.kind = kind, .m = m, .n = n, .kl = kind == BAND ? kl : m, .ku = kind == BAND ? ku : n});
}

stored triangle_new(clm_handle h, clm_type type, storage kind, clm_int n, clm_int k) {
    stored a = {.kind = kind, .uplo = (clm_uplo)random_between(CLM_UPPER, CLM_LOWER), .m = n, .n = n};
    *(a.uplo == CLM_UPPER ? &a.ku : &a.kl) = kind == BAND ? k : n;
    return with_entries(h, type, a);
}

const char *stored_description(const stored *a) {
    static const char *const kinds[] = {"full", "band", "packed"};
    static char text[200];
    snprintf(text, sizeof text, "%c %s %lld x %lld by %s, kl %lld ku %lld", type_letter(a->data.type),
             kinds[a->kind], (long long)a->m, (long long)a->n,
             a->layout == CLM_ROW_MAJOR ? "rows" : "columns", (long long)a->kl, (long long)a->ku);
    return text;
}
