/* A private part of magma.c: checks of arguments, and device copies that last for a call. Elements of any
   size move as 16-bit words. */

enum { WORD_BYTES = sizeof(cl_half), BLOCK_SIZE = 32 };

static int at_least(int least, int value) {
    return value > least ? value : least;
}

static int lesser(int a, int b) {
    return a < b ? a : b;
}

/* Returns whether the call may go on. */
static int require(call *c, int holds, const char *name, const char *problem) {
    if (!c->code && !holds) {
        const int position = position_of(c->arguments, name);
        snprintf(last_message, sizeof last_message, "%s %s", name, problem);
        c->code = position ? -position : MAGMA_ERR_ILLEGAL_VALUE;
    }
    return holds && !c->code;
}

#define REQUIRE(c, holds, name, problem) require(c, (holds) != 0, #name, problem)
#define REQUIRE_SIZE(c, size) REQUIRE(c, (size) >= 0, size, "is negative")

static cl_mem temporary(call *c, int rows, int cols, size_t size) {
    const clm_int count = (clm_int)at_least(0, rows) * at_least(0, cols);
    cl_mem *buffer = &c->temporaries[c->temporary_count++];
    STEP(*c, clm_halloc, count > INT64_MAX / 16 ? INT64_MAX : count * (clm_int)(size / WORD_BYTES), buffer);
    return *buffer;
}

/* A temporary as a matrix argument. */
#define PACKED(buffer, rows) buffer, 0, at_least(1, rows)

static cl_mem upload(call *c, int rows, int cols, const void *host, int ld, size_t size) {
    const clm_int words = (clm_int)(size / WORD_BYTES);
    cl_mem copy = temporary(c, rows, cols, size);
    if (rows > 0 && cols > 0)
        STEP(*c, clm_hset_matrix, CLM_COL_MAJOR, rows * words, cols, (const cl_half *)host, ld * words, copy,
             0, rows * words);
    return copy;
}

static void download(call *c, int rows, int cols, cl_mem copy, int copy_rows, void *host, int ld,
                     size_t size) {
    const clm_int words = (clm_int)(size / WORD_BYTES);
    if (rows > 0 && cols > 0)
        STEP(*c, clm_hget_matrix, CLM_COL_MAJOR, rows * words, cols, copy, 0, copy_rows * words,
             (cl_half *)host, ld * words);
}

#define REQUIRE_VECTOR(c, n, x) REQUIRE(c, (x) || (n) <= 0, x, "is NULL")
#define REQUIRE_MATRIX(c, rows, cols, a)                                                                     \
    (REQUIRE_SIZE(c, rows), REQUIRE_SIZE(c, cols), REQUIRE_VECTOR(c, lesser(rows, cols), a),                 \
     REQUIRE(c, ld##a >= at_least(1, rows), ld##a, "is less than the number of rows"))
#define UPLOAD_VECTOR(c, n, x) (REQUIRE_VECTOR(c, n, x), upload(c, n, 1, x, n, sizeof *(x)))
#define UPLOAD(c, rows, cols, a)                                                                             \
    (REQUIRE_MATRIX(c, rows, cols, a), upload(c, rows, cols, a, ld##a, sizeof *(a)))
#define DOWNLOAD_VECTOR(c, n, copy, x) download(c, n, 1, copy, n, x, n, sizeof *(x))
#define DOWNLOAD(c, rows, cols, copy, a) download(c, rows, cols, copy, rows, a, ld##a, sizeof *(a))

static magma_queue_t first_of(const magma_queue_t *queues) {
    return queues ? *queues : NULL;
}
