/* The clMAGMA layer only forwards, so each routine must give the bits of the library's own on the same input.
   All sizes, offsets and scalars differ, so that two arguments cannot be exchanged unnoticed. */

#include <pthread.h>
#include <string.h>

#include "compat/magma.h"
#include "support/numbers.h"

enum { M = 5, N = 4, K = 3, LDA = 6, LDB = 7, LDC = 8, LENGTH = 64, FLOATS = 2 * LENGTH };

static magma_queue_t queue;
static clm_handle h;
static magma_ptr a, b, c;
static float input[3][FLOATS], outputs[2][3][FLOATS];
static struct {
    const char *name;
    int info;
} heard;

void magma_xerbla(const char *name, magma_int_t info) {
    heard.name = name;
    heard.info = info;
}

static void check_heard(const char *name, int info, const char *text) {
    CHECK_THAT(heard.name && !strcmp(heard.name, name) && heard.info == info &&
                   strstr(magma_last_message(), text),
               "wanted %s %d \"%s\", got %d \"%s\"", name, info, text, heard.info, magma_last_message());
    memset(&heard, 0, sizeof heard);
}

static void upload_input(void) {
    const magma_ptr buffers[] = {a, b, c};
    for (int i = 0; i < 3; i++)
        magma_ssetvector(FLOATS, input[i], 1, buffers[i], 0, 1, queue);
}

static void download_output(int which) {
    const magma_ptr buffers[] = {a, b, c};
    for (int i = 0; i < 3; i++)
        magma_sgetvector(FLOATS, buffers[i], 0, 1, outputs[which][i], 1, queue);
    upload_input();
}

static int same_bytes(const void *x, const void *y, size_t bytes) {
    return memcmp(x, y, bytes) == 0;
}

static void compare(clm_status status) {
    CHECK_OK(h, status);
    download_output(1);
    CHECK(!heard.name && same_bytes(outputs[0], outputs[1], sizeof input));
    CHECK(!same_bytes(outputs[0], input, sizeof input));
}

#define SAME(theirs, ours) (test_case("%s", #theirs), theirs, download_output(0), compare(ours))
#define A a, 1, LDA
#define B b, 2, LDB
#define C c, 3, LDC
#define X b, 2, 2
#define Y c, 3, -3
#define COLUMNS h, CLM_COL_MAJOR

static void check_blas(void) {
    const magmaFloatComplex alpha = MAGMA_C_MAKE(2, 3), beta = MAGMA_C_MAKE(-4, 5);
    const clm_complex_float p = {2, 3}, q = {-4, 5};
    SAME(magma_ccopyvector(N, X, Y, queue), clm_ccopy_vector(h, N, X, Y));
    SAME(magma_ccopymatrix(M, N, A, C, queue), clm_ccopy_matrix(COLUMNS, M, N, A, C));
    SAME(magma_ccopy(N, X, Y, queue), clm_ccopy(h, N, X, Y));
    SAME(magma_cswap(N, X, Y, queue), clm_cswap(h, N, X, Y));
    SAME(magma_cscal(N, alpha, X, queue), clm_cscal(h, N, p, X));
    SAME(magma_csscal(N, 7, X, queue), clm_csscal(h, N, 7, X));
    SAME(magma_cgemv(MagmaConjTrans, M, N, alpha, A, X, beta, Y, queue),
         clm_cgemv(COLUMNS, CLM_CONJ_TRANS, M, N, p, A, X, q, Y));
    SAME(magma_ssymv(MagmaLower, N, 2, A, X, 3, Y, queue), clm_ssymv(COLUMNS, CLM_LOWER, N, 2, A, X, 3, Y));
    SAME(magma_chemv(MagmaUpper, N, alpha, A, X, beta, Y, queue),
         clm_chemv(COLUMNS, CLM_UPPER, N, p, A, X, q, Y));
    SAME(magma_ctrsv(MagmaLower, MagmaTrans, MagmaUnit, N, A, X, queue),
         clm_ctrsv(COLUMNS, CLM_LOWER, CLM_TRANS, CLM_UNIT, N, A, X));
    SAME(magma_cgemm(MagmaNoTrans, MagmaConjTrans, M, N, K, alpha, A, B, beta, C, queue),
         clm_cgemm(COLUMNS, CLM_NO_TRANS, CLM_CONJ_TRANS, M, N, K, p, A, B, q, C));
    SAME(magma_csymm(MagmaRight, MagmaUpper, M, N, alpha, A, B, beta, C, queue),
         clm_csymm(COLUMNS, CLM_RIGHT, CLM_UPPER, M, N, p, A, B, q, C));
    SAME(magma_chemm(MagmaLeft, MagmaLower, M, N, alpha, A, B, beta, C, queue),
         clm_chemm(COLUMNS, CLM_LEFT, CLM_LOWER, M, N, p, A, B, q, C));
    SAME(magma_csyrk(MagmaLower, MagmaTrans, N, K, alpha, A, beta, C, queue),
         clm_csyrk(COLUMNS, CLM_LOWER, CLM_TRANS, N, K, p, A, q, C));
    SAME(magma_cherk(MagmaUpper, MagmaNoTrans, N, K, 2, A, 3, C, queue),
         clm_cherk(COLUMNS, CLM_UPPER, CLM_NO_TRANS, N, K, 2, A, 3, C));
    SAME(magma_csyr2k(MagmaUpper, MagmaTrans, N, K, alpha, A, B, beta, C, queue),
         clm_csyr2k(COLUMNS, CLM_UPPER, CLM_TRANS, N, K, p, A, B, q, C));
    SAME(magma_cher2k(MagmaLower, MagmaNoTrans, N, K, alpha, A, B, 3, C, queue),
         clm_cher2k(COLUMNS, CLM_LOWER, CLM_NO_TRANS, N, K, p, A, B, 3, C));
    SAME(magma_ctrmm(MagmaRight, MagmaLower, MagmaTrans, MagmaNonUnit, M, N, alpha, A, B, queue),
         clm_ctrmm(COLUMNS, CLM_RIGHT, CLM_LOWER, CLM_TRANS, CLM_NON_UNIT, M, N, p, A, B));
    SAME(magma_ctrsm(MagmaLeft, MagmaUpper, MagmaNoTrans, MagmaUnit, M, N, alpha, A, B, queue),
         clm_ctrsm(COLUMNS, CLM_LEFT, CLM_UPPER, CLM_NO_TRANS, CLM_UNIT, M, N, p, A, B));
}

static void check_transfers_and_index(void) {
    test_case("asynchronous transfers, and a one-based iamax");
    const float matrix[] = {1, 7, -1, -9, 9, -1};
    float got[4] = {0};
    magma_event_t event = NULL;
    magma_ssetmatrix_async(2, 2, matrix, 3, a, 1, 4, queue, NULL);
    magma_sgetmatrix_async(2, 2, a, 1, 4, got, 2, queue, &event);
    CHECK(clWaitForEvents(1, &event) == CL_SUCCESS && clReleaseEvent(event) == CL_SUCCESS);
    CHECK(got[0] == 1 && got[1] == 7 && got[2] == -9 && got[3] == 9);
    magma_ssetvector(4, got, 1, a, 2, 3, queue);
    CHECK(magma_isamax(4, a, 2, 3, queue) == 3);
    CHECK(magma_isamax(0, a, 0, 1, queue) == 0 && magma_isamax(2, a, 0, -1, queue) == 0 && !heard.name);
}

/* A goes at offset 1 with lda 3, and the right-hand side at offset 2. */
static void set_system(float a11, float off_diagonal, float a22, float b1, float b2) {
    const float matrix[] = {a11, off_diagonal, off_diagonal, a22}, rhs[] = {b1, b2};
    magma_ssetmatrix(2, 2, matrix, 2, a, 1, 3, queue);
    magma_ssetvector(2, rhs, 1, b, 2, 1, queue);
}

static int solution_is(float x1, float x2) {
    float x[2] = {0};
    magma_sgetvector(2, b, 2, 1, x, 1, queue);
    return fabsf(x[0] - x1) + fabsf(x[1] - x2) < 1e-5F;
}

static void check_lapack(void) {
    test_case("LU");
    magma_int_t ipiv[2] = {0}, info = -1;
    set_system(0, 1, 0, 2, 3);
    CHECK(magma_sgesv_gpu(2, 1, a, 1, 3, ipiv, b, 2, 2, queue, &info) == 0 && info == 0);
    CHECK(ipiv[0] == 2 && ipiv[1] == 2 && solution_is(3, 2));
    set_system(1, 2, 1, 5, 4);
    CHECK(magma_sgetrf_gpu(2, 2, a, 1, 3, ipiv, queue, &info) == 0);
    CHECK(magma_sgetrs_gpu(MagmaTrans, 2, 1, a, 1, 3, ipiv, b, 2, 2, queue, &info) == 0 && solution_is(1, 2));
    set_system(1, 2, 4, 0, 0);
    CHECK(magma_sgetrf_gpu(2, 2, a, 1, 3, ipiv, queue, &info) == 2 && info == 2 && !heard.name);
    CHECK(magma_sgetrf_gpu(0, 2, NULL, 0, 1, NULL, queue, &info) == 0 && info == 0);

    test_case("Cholesky");
    set_system(4, 2, 5, 8, 12);
    CHECK(magma_sposv_gpu(MagmaLower, 2, 1, a, 1, 3, b, 2, 2, queue, &info) == 0 && solution_is(1, 2));
    set_system(4, 2, 5, 10, 9);
    CHECK(magma_spotrf_gpu(MagmaUpper, 2, a, 1, 3, queue, &info) == 0);
    CHECK(magma_spotrs_gpu(MagmaUpper, 2, 1, a, 1, 3, b, 2, 2, queue, &info) == 0 && solution_is(2, 1));
    set_system(1, 2, 1, 0, 0);
    CHECK(magma_spotrf_gpu(MagmaLower, 2, a, 1, 3, queue, &info) == 2 && !heard.name);

    test_case("a solver's bad argument is in info");
    CHECK(magma_sgesv_gpu(2, 1, a, 1, 3, ipiv, b, 2, 1, queue, &info) == -9 && info == -9);
    check_heard("magma_sgesv_gpu", 9, "ldb is 1");
    CHECK(magma_sgetrf_gpu(2, 2, a, 1, 3, NULL, queue, &info) == -6);
    check_heard("magma_sgetrf_gpu", 6, "ipiv is NULL");
    ipiv[1] = 3;
    CHECK(magma_sgetrs_gpu(MagmaNoTrans, 2, 1, a, 1, 3, ipiv, b, 2, 2, queue, &info) == -7);
    check_heard("magma_sgetrs_gpu", 7, "between 1 and n");
}

static void check_errors(void) {
    test_case("errors go to magma_xerbla");
    magma_sgemm(MagmaNoTrans, MagmaNoTrans, M, N, K, 1, A, B, 0, c, 0, 1, queue);
    check_heard("magma_sgemm", 16, "ldc is 1");
    magma_cherk(MagmaFull, MagmaNoTrans, N, K, 1, A, 0, C, queue);
    check_heard("magma_cherk", 1, "uplo is 123");
    magma_ssetvector(FLOATS + 1, input[0], 1, a, 0, 1, queue);
    check_heard("magma_ssetvector", 4, "y is too small");
    magma_sswap(1, X, Y, NULL);
    check_heard("magma_sswap", -MAGMA_ERR_ILLEGAL_VALUE, "queue is NULL");
    clm_handle other = test_open(NULL);
    magma_sswap(1, X, Y, clm_queue(other));
    check_heard("magma_sswap", -MAGMA_ERR_ILLEGAL_VALUE, "another context");
    CHECK(magma_queue_sync(clm_queue(other)) == MAGMA_SUCCESS);
    CHECK(magma_init_opencl(NULL, clm_context(other), 0) == MAGMA_ERR_ILLEGAL_VALUE);
    check_heard("magma_init_opencl", -MAGMA_ERR_ILLEGAL_VALUE, "magma_finalize");
    clm_destroy(other);

    magma_ptr buffer = NULL;
    magmaDoubleComplex *memory = NULL;
    CHECK(magma_zmalloc(&buffer, SIZE_MAX / 16 + 2) == MAGMA_ERR_DEVICE_ALLOC);
    CHECK(magma_malloc(&buffer, SIZE_MAX / 4) == MAGMA_ERR_DEVICE_ALLOC && !buffer);
    CHECK(magma_zmalloc_cpu(&memory, SIZE_MAX / 16 + 2) == MAGMA_ERR_HOST_ALLOC);
    CHECK(!strcmp(magma_clGetErrorString(CL_INVALID_CONTEXT), "CL_INVALID_CONTEXT"));
    CHECK(!strcmp(magma_strerror(MAGMA_ERR_NOT_SUPPORTED), "not supported"));
}

static void check_scalars(void) {
    test_case("scalar macros");
    const magmaDoubleComplex z = MAGMA_Z_MAKE(3, -4);
    CHECK(MAGMA_Z_ABS(z) == 5 && MAGMA_Z_ABS1(z) == 7 && MAGMA_Z_IMAG(MAGMA_Z_CNJG(z)) == 4);
    CHECK(MAGMA_Z_EQUAL(MAGMA_Z_ADD(z, MAGMA_Z_NEGATE(z)), MAGMA_Z_ZERO) &&
          !MAGMA_Z_EQUAL(z, MAGMA_Z_CNJG(z)));
    CHECK(MAGMA_C_REAL(MAGMA_C_SUB(MAGMA_C_NEG_HALF, MAGMA_C_ONE)) == -1.5F);
    CHECK(MAGMA_D_ABS(MAGMA_D_NEG_ONE) == 1 && MAGMA_S_IMAG(MAGMA_S_HALF) == 0);
}

enum { THREADS = 3, DOUBLINGS = 20 };

/* Each thread doubles an element of its own, on the one queue. */
static void *double_element(void *offset) {
    for (int i = 0; i < DOUBLINGS; i++)
        magma_sscal(1, 2, a, *(const size_t *)offset, 1, queue);
    return NULL;
}

static void check_threads(void) {
    test_case("threads share a queue");
    size_t offsets[THREADS] = {0, 1, 2};
    float values[THREADS] = {1, 2, 3};
    pthread_t threads[THREADS];
    magma_ssetvector(THREADS, values, 1, a, 0, 1, queue);
    for (int i = 0; i < THREADS; i++)
        test_require(!pthread_create(&threads[i], NULL, double_element, &offsets[i]), "a thread");
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    magma_sgetvector(THREADS, a, 0, 1, values, 1, queue);
    for (int i = 0; i < THREADS; i++)
        CHECK(values[i] == (float)((i + 1) << DOUBLINGS));
}

/* The transfer flushes the queue, after which rusticl's clFinish does not wait. */
static void check_sync(void) {
    enum { MOST = 1 << 22 };
    static float x[MOST];
    const int n = strstr(clm_device_name(h), "Oclgrind") ? 64 : MOST;
    magma_ptr buffer = NULL;
    test_case("magma_queue_sync waits for the data");
    CHECK(magma_smalloc(&buffer, (size_t)n) == MAGMA_SUCCESS);
    x[n - 1] = 1;
    for (int i = 1; i <= 4; i++) {
        magma_ssetvector(n, x, 1, buffer, 0, 1, queue);
        magma_sscal(n, 2, buffer, 0, 1, queue);
        magma_sgetvector_async(n, buffer, 0, 1, x, 1, queue, NULL);
        CHECK(magma_queue_sync(queue) == MAGMA_SUCCESS && x[n - 1] == (float)(1 << i));
    }
    magma_free(buffer);
}

static void check_own_context(void) {
    test_case("magma_init makes a context of its own, and calls nest");
    magma_device_t device = NULL;
    magma_queue_t queues[2] = {NULL};
    magma_int_t count = -1;
    magma_ptr x = NULL;
    float value = 3;
    CHECK(magma_malloc(&x, 4) == MAGMA_ERR_NOT_INITIALIZED && magma_finalize() == MAGMA_ERR_NOT_INITIALIZED);
    magma_sscal(1, 2, x, 0, 1, clm_queue(h));
    check_heard("magma_sscal", -MAGMA_ERR_NOT_INITIALIZED, "call magma_init");
    for (int i = 0; i < 2; i++)
        CHECK(magma_init() == MAGMA_SUCCESS);
    CHECK(magma_finalize() == MAGMA_SUCCESS && magma_num_gpus() >= 1);
    CHECK(magma_getdevices(&device, 1, &count) == MAGMA_SUCCESS && count == 1 && device == clm_device(h));
    CHECK(!magma_smalloc(&x, 1) && !magma_queue_create(device, &queues[0]) &&
          !magma_queue_create(device, &queues[1]));
    const double start = magma_wtime();
    magma_ssetvector(1, &value, 1, x, 0, 1, queues[0]);
    for (int i = 0; i < 2; i++) {
        magma_sscal(1, 2, x, 0, 1, queues[i]);
        CHECK(magma_sync_wtime(queues[i]) > start);
    }
    CHECK(magma_queue_destroy(queues[0]) == MAGMA_SUCCESS);
    magma_sgetvector(1, x, 0, 1, &value, 1, queues[1]);
    CHECK(value == 12 && !heard.name);
    CHECK(!magma_queue_destroy(queues[1]) && !magma_free(x) && !magma_finalize() && magma_num_gpus() == 0);
}

int main(void) {
    h = test_open(NULL);
    check_own_context();

    /* The rest runs on a context and a queue that the layer did not make. */
    queue = clm_queue(h);
    test_require(!magma_init_opencl(NULL, clm_context(h), 0) && !magma_cmalloc(&a, LENGTH) &&
                     !magma_cmalloc(&b, LENGTH) && !magma_cmalloc(&c, LENGTH),
                 "clMAGMA");
    for (int i = 0; i < 3 * FLOATS; i++)
        input[i / FLOATS][i % FLOATS] = (float)creall(random_number(CLM_FLOAT));
    upload_input();
    check_blas();
    check_transfers_and_index();
    check_lapack();
    check_errors();
    check_sync();
    check_scalars();
    check_threads();
    CHECK(!magma_free(a) && !magma_free(b) && !magma_free(c) && !magma_finalize());
    clm_destroy(h);
    return test_finish();
}
