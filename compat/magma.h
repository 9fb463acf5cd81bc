/* The interface of clMAGMA 1.3, on clmagma_lite. Compile magma.c with your program, as C or as C++, and link
   OpenCL. docs/interop.md lists what is not covered. */

#ifndef MAGMA_H
#define MAGMA_H

#include <math.h>
#include <stdlib.h>

#include "clmagma_lite.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef int magma_int_t;
typedef double real_Double_t;
typedef cl_command_queue magma_queue_t;
typedef cl_device_id magma_device_t;
typedef cl_event magma_event_t;

typedef cl_mem magma_ptr, magmaInt_ptr, magmaIndex_ptr, magmaFloat_ptr, magmaDouble_ptr,
    magmaFloatComplex_ptr, magmaDoubleComplex_ptr;
typedef cl_mem magma_const_ptr, magmaInt_const_ptr, magmaIndex_const_ptr, magmaFloat_const_ptr,
    magmaDouble_const_ptr, magmaFloatComplex_const_ptr, magmaDoubleComplex_const_ptr;

typedef enum { MagmaRowMajor = 101, MagmaColMajor = 102 } magma_order_t;
typedef enum { MagmaNoTrans = 111, MagmaTrans = 112, MagmaConjTrans = 113 } magma_trans_t;
typedef enum { MagmaUpper = 121, MagmaLower = 122, MagmaFull = 123 } magma_uplo_t;
typedef enum { MagmaNonUnit = 131, MagmaUnit = 132 } magma_diag_t;
typedef enum { MagmaLeft = 141, MagmaRight = 142 } magma_side_t;

#define MAGMA_SUCCESS 0
#define MAGMA_ERR (-100)
#define MAGMA_ERR_NOT_INITIALIZED (-101)
#define MAGMA_ERR_NOT_SUPPORTED (-103)
#define MAGMA_ERR_ILLEGAL_VALUE (-104)
#define MAGMA_ERR_HOST_ALLOC (-112)
#define MAGMA_ERR_DEVICE_ALLOC (-113)
#define MAGMA_ERR_INVALID_PTR (-115)

/* Scalars */

typedef struct {
    float x, y;
} magmaFloatComplex;
typedef struct {
    double x, y;
} magmaDoubleComplex;

static inline magmaFloatComplex magma_cmake(float x, float y) {
    const magmaFloatComplex number = {x, y};
    return number;
}

static inline magmaDoubleComplex magma_zmake(double x, double y) {
    const magmaDoubleComplex number = {x, y};
    return number;
}

#define MAGMA_S_MAKE(re, im) ((float)(re))
#define MAGMA_S_REAL(a) (a)
#define MAGMA_S_IMAG(a) ((float)0)
#define MAGMA_S_ADD(a, b) ((a) + (b))
#define MAGMA_S_SUB(a, b) ((a) - (b))
#define MAGMA_S_ABS(a) fabsf(a)
#define MAGMA_S_ABS1(a) fabsf(a)
#define MAGMA_S_CNJG(a) (a)
#define MAGMA_S_EQUAL(a, b) ((a) == (b))
#define MAGMA_S_NEGATE(a) (-(a))
#define MAGMA_S_ZERO MAGMA_S_MAKE(0, 0)
#define MAGMA_S_ONE MAGMA_S_MAKE(1, 0)
#define MAGMA_S_HALF MAGMA_S_MAKE(0.5, 0)
#define MAGMA_S_NEG_ONE MAGMA_S_MAKE(-1, 0)
#define MAGMA_S_NEG_HALF MAGMA_S_MAKE(-0.5, 0)

#define MAGMA_D_MAKE(re, im) ((double)(re))
#define MAGMA_D_REAL(a) (a)
#define MAGMA_D_IMAG(a) ((double)0)
#define MAGMA_D_ADD(a, b) ((a) + (b))
#define MAGMA_D_SUB(a, b) ((a) - (b))
#define MAGMA_D_ABS(a) fabs(a)
#define MAGMA_D_ABS1(a) fabs(a)
#define MAGMA_D_CNJG(a) (a)
#define MAGMA_D_EQUAL(a, b) ((a) == (b))
#define MAGMA_D_NEGATE(a) (-(a))
#define MAGMA_D_ZERO MAGMA_D_MAKE(0, 0)
#define MAGMA_D_ONE MAGMA_D_MAKE(1, 0)
#define MAGMA_D_HALF MAGMA_D_MAKE(0.5, 0)
#define MAGMA_D_NEG_ONE MAGMA_D_MAKE(-1, 0)
#define MAGMA_D_NEG_HALF MAGMA_D_MAKE(-0.5, 0)

#define MAGMA_C_MAKE(re, im) magma_cmake((float)(re), (float)(im))
#define MAGMA_C_REAL(a) ((a).x)
#define MAGMA_C_IMAG(a) ((a).y)
#define MAGMA_C_ADD(a, b) MAGMA_C_MAKE((a).x + (b).x, (a).y + (b).y)
#define MAGMA_C_SUB(a, b) MAGMA_C_MAKE((a).x - (b).x, (a).y - (b).y)
#define MAGMA_C_ABS(a) hypotf((a).x, (a).y)
#define MAGMA_C_ABS1(a) (fabsf((a).x) + fabsf((a).y))
#define MAGMA_C_CNJG(a) MAGMA_C_MAKE((a).x, -(a).y)
#define MAGMA_C_EQUAL(a, b) ((a).x == (b).x && (a).y == (b).y)
#define MAGMA_C_NEGATE(a) MAGMA_C_MAKE(-(a).x, -(a).y)
#define MAGMA_C_ZERO MAGMA_C_MAKE(0, 0)
#define MAGMA_C_ONE MAGMA_C_MAKE(1, 0)
#define MAGMA_C_HALF MAGMA_C_MAKE(0.5, 0)
#define MAGMA_C_NEG_ONE MAGMA_C_MAKE(-1, 0)
#define MAGMA_C_NEG_HALF MAGMA_C_MAKE(-0.5, 0)

#define MAGMA_Z_MAKE(re, im) magma_zmake((double)(re), (double)(im))
#define MAGMA_Z_REAL(a) ((a).x)
#define MAGMA_Z_IMAG(a) ((a).y)
#define MAGMA_Z_ADD(a, b) MAGMA_Z_MAKE((a).x + (b).x, (a).y + (b).y)
#define MAGMA_Z_SUB(a, b) MAGMA_Z_MAKE((a).x - (b).x, (a).y - (b).y)
#define MAGMA_Z_ABS(a) hypot((a).x, (a).y)
#define MAGMA_Z_ABS1(a) (fabs((a).x) + fabs((a).y))
#define MAGMA_Z_CNJG(a) MAGMA_Z_MAKE((a).x, -(a).y)
#define MAGMA_Z_EQUAL(a, b) ((a).x == (b).x && (a).y == (b).y)
#define MAGMA_Z_NEGATE(a) MAGMA_Z_MAKE(-(a).x, -(a).y)
#define MAGMA_Z_ZERO MAGMA_Z_MAKE(0, 0)
#define MAGMA_Z_ONE MAGMA_Z_MAKE(1, 0)
#define MAGMA_Z_HALF MAGMA_Z_MAKE(0.5, 0)
#define MAGMA_Z_NEG_ONE MAGMA_Z_MAKE(-1, 0)
#define MAGMA_Z_NEG_HALF MAGMA_Z_MAKE(-0.5, 0)

/* Makes a context of the best device and its like on that platform, or of $CLM_DEVICE alone. Calls nest: the
   last magma_finalize waits for the queues and lets go of them and of the context. */
magma_int_t magma_init(void);
/* The same on your own context. The platform may be NULL. */
magma_int_t magma_init_opencl(cl_platform_id platform, cl_context context, magma_int_t unused);
magma_int_t magma_finalize(void);

/* The context's devices, of whatever type. *count is the number written, at most `size`. */
magma_int_t magma_num_gpus(void);
magma_int_t magma_getdevices(magma_device_t *devices, magma_int_t size, magma_int_t *count);

/* Any other queue of the context serves too, and is retained from its first use until it is given to
   magma_queue_destroy, or until magma_finalize. Threads may share a queue. */
magma_int_t magma_queue_create(magma_device_t device, magma_queue_t *queue);
magma_int_t magma_queue_destroy(magma_queue_t queue);
magma_int_t magma_queue_sync(magma_queue_t queue);

magma_int_t magma_malloc(magma_ptr *buffer, size_t bytes);
magma_int_t magma_malloc_cpu(void **memory, size_t bytes);
magma_int_t magma_free(magma_ptr buffer);
magma_int_t magma_free_cpu(void *memory);
magma_int_t magma_smalloc(magma_ptr *buffer, size_t count);
magma_int_t magma_dmalloc(magma_ptr *buffer, size_t count);
magma_int_t magma_cmalloc(magma_ptr *buffer, size_t count);
magma_int_t magma_zmalloc(magma_ptr *buffer, size_t count);
magma_int_t magma_imalloc(magma_ptr *buffer, size_t count);
magma_int_t magma_smalloc_cpu(float **memory, size_t count);
magma_int_t magma_dmalloc_cpu(double **memory, size_t count);
magma_int_t magma_cmalloc_cpu(magmaFloatComplex **memory, size_t count);
magma_int_t magma_zmalloc_cpu(magmaDoubleComplex **memory, size_t count);
magma_int_t magma_imalloc_cpu(magma_int_t **memory, size_t count);

/* Hears of each failed routine. `info` is the position of the argument to blame, or else a MAGMA_ERR code
   negated. Ours prints to stderr and returns; except on Windows, a program may define its own. */
void magma_xerbla(const char *name, magma_int_t info);
/* Not in clMAGMA: the reason, in words, for this thread's last call of magma_xerbla. */
const char *magma_last_message(void);

const char *magma_clGetErrorString(cl_int code);
const char *magma_strerror(magma_int_t code);
void magma_print_environment(void);

/* Seconds since some fixed moment. The second waits for the queue first. */
double magma_wtime(void);
double magma_sync_wtime(magma_queue_t queue);

/* Transfers. Only the _async forms do not block; their event may be NULL, and else is yours to release. */

void magma_ssetvector(magma_int_t n, const float *x, magma_int_t incx, cl_mem y, size_t y_offset,
                      magma_int_t incy, magma_queue_t queue);
void magma_dsetvector(magma_int_t n, const double *x, magma_int_t incx, cl_mem y, size_t y_offset,
                      magma_int_t incy, magma_queue_t queue);
void magma_csetvector(magma_int_t n, const magmaFloatComplex *x, magma_int_t incx, cl_mem y, size_t y_offset,
                      magma_int_t incy, magma_queue_t queue);
void magma_zsetvector(magma_int_t n, const magmaDoubleComplex *x, magma_int_t incx, cl_mem y, size_t y_offset,
                      magma_int_t incy, magma_queue_t queue);
void magma_ssetvector_async(magma_int_t n, const float *x, magma_int_t incx, cl_mem y, size_t y_offset,
                            magma_int_t incy, magma_queue_t queue, magma_event_t *event);
void magma_dsetvector_async(magma_int_t n, const double *x, magma_int_t incx, cl_mem y, size_t y_offset,
                            magma_int_t incy, magma_queue_t queue, magma_event_t *event);
void magma_csetvector_async(magma_int_t n, const magmaFloatComplex *x, magma_int_t incx, cl_mem y,
                            size_t y_offset, magma_int_t incy, magma_queue_t queue, magma_event_t *event);
void magma_zsetvector_async(magma_int_t n, const magmaDoubleComplex *x, magma_int_t incx, cl_mem y,
                            size_t y_offset, magma_int_t incy, magma_queue_t queue, magma_event_t *event);

void magma_sgetvector(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, float *y, magma_int_t incy,
                      magma_queue_t queue);
void magma_dgetvector(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, double *y, magma_int_t incy,
                      magma_queue_t queue);
void magma_cgetvector(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, magmaFloatComplex *y,
                      magma_int_t incy, magma_queue_t queue);
void magma_zgetvector(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, magmaDoubleComplex *y,
                      magma_int_t incy, magma_queue_t queue);
void magma_sgetvector_async(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, float *y,
                            magma_int_t incy, magma_queue_t queue, magma_event_t *event);
void magma_dgetvector_async(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, double *y,
                            magma_int_t incy, magma_queue_t queue, magma_event_t *event);
void magma_cgetvector_async(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, magmaFloatComplex *y,
                            magma_int_t incy, magma_queue_t queue, magma_event_t *event);
void magma_zgetvector_async(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, magmaDoubleComplex *y,
                            magma_int_t incy, magma_queue_t queue, magma_event_t *event);

void magma_scopyvector(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, cl_mem y, size_t y_offset,
                       magma_int_t incy, magma_queue_t queue);
void magma_dcopyvector(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, cl_mem y, size_t y_offset,
                       magma_int_t incy, magma_queue_t queue);
void magma_ccopyvector(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, cl_mem y, size_t y_offset,
                       magma_int_t incy, magma_queue_t queue);
void magma_zcopyvector(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, cl_mem y, size_t y_offset,
                       magma_int_t incy, magma_queue_t queue);
void magma_scopyvector_async(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, cl_mem y,
                             size_t y_offset, magma_int_t incy, magma_queue_t queue, magma_event_t *event);
void magma_dcopyvector_async(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, cl_mem y,
                             size_t y_offset, magma_int_t incy, magma_queue_t queue, magma_event_t *event);
void magma_ccopyvector_async(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, cl_mem y,
                             size_t y_offset, magma_int_t incy, magma_queue_t queue, magma_event_t *event);
void magma_zcopyvector_async(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, cl_mem y,
                             size_t y_offset, magma_int_t incy, magma_queue_t queue, magma_event_t *event);

void magma_ssetmatrix(magma_int_t m, magma_int_t n, const float *a, magma_int_t lda, cl_mem b,
                      size_t b_offset, magma_int_t ldb, magma_queue_t queue);
void magma_dsetmatrix(magma_int_t m, magma_int_t n, const double *a, magma_int_t lda, cl_mem b,
                      size_t b_offset, magma_int_t ldb, magma_queue_t queue);
void magma_csetmatrix(magma_int_t m, magma_int_t n, const magmaFloatComplex *a, magma_int_t lda, cl_mem b,
                      size_t b_offset, magma_int_t ldb, magma_queue_t queue);
void magma_zsetmatrix(magma_int_t m, magma_int_t n, const magmaDoubleComplex *a, magma_int_t lda, cl_mem b,
                      size_t b_offset, magma_int_t ldb, magma_queue_t queue);
void magma_ssetmatrix_async(magma_int_t m, magma_int_t n, const float *a, magma_int_t lda, cl_mem b,
                            size_t b_offset, magma_int_t ldb, magma_queue_t queue, magma_event_t *event);
void magma_dsetmatrix_async(magma_int_t m, magma_int_t n, const double *a, magma_int_t lda, cl_mem b,
                            size_t b_offset, magma_int_t ldb, magma_queue_t queue, magma_event_t *event);
void magma_csetmatrix_async(magma_int_t m, magma_int_t n, const magmaFloatComplex *a, magma_int_t lda,
                            cl_mem b, size_t b_offset, magma_int_t ldb, magma_queue_t queue,
                            magma_event_t *event);
void magma_zsetmatrix_async(magma_int_t m, magma_int_t n, const magmaDoubleComplex *a, magma_int_t lda,
                            cl_mem b, size_t b_offset, magma_int_t ldb, magma_queue_t queue,
                            magma_event_t *event);

void magma_sgetmatrix(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda, float *b,
                      magma_int_t ldb, magma_queue_t queue);
void magma_dgetmatrix(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda, double *b,
                      magma_int_t ldb, magma_queue_t queue);
void magma_cgetmatrix(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda,
                      magmaFloatComplex *b, magma_int_t ldb, magma_queue_t queue);
void magma_zgetmatrix(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda,
                      magmaDoubleComplex *b, magma_int_t ldb, magma_queue_t queue);
void magma_sgetmatrix_async(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda,
                            float *b, magma_int_t ldb, magma_queue_t queue, magma_event_t *event);
void magma_dgetmatrix_async(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda,
                            double *b, magma_int_t ldb, magma_queue_t queue, magma_event_t *event);
void magma_cgetmatrix_async(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda,
                            magmaFloatComplex *b, magma_int_t ldb, magma_queue_t queue, magma_event_t *event);
void magma_zgetmatrix_async(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda,
                            magmaDoubleComplex *b, magma_int_t ldb, magma_queue_t queue,
                            magma_event_t *event);

void magma_scopymatrix(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b,
                       size_t b_offset, magma_int_t ldb, magma_queue_t queue);
void magma_dcopymatrix(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b,
                       size_t b_offset, magma_int_t ldb, magma_queue_t queue);
void magma_ccopymatrix(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b,
                       size_t b_offset, magma_int_t ldb, magma_queue_t queue);
void magma_zcopymatrix(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b,
                       size_t b_offset, magma_int_t ldb, magma_queue_t queue);
void magma_scopymatrix_async(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda,
                             cl_mem b, size_t b_offset, magma_int_t ldb, magma_queue_t queue,
                             magma_event_t *event);
void magma_dcopymatrix_async(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda,
                             cl_mem b, size_t b_offset, magma_int_t ldb, magma_queue_t queue,
                             magma_event_t *event);
void magma_ccopymatrix_async(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda,
                             cl_mem b, size_t b_offset, magma_int_t ldb, magma_queue_t queue,
                             magma_event_t *event);
void magma_zcopymatrix_async(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda,
                             cl_mem b, size_t b_offset, magma_int_t ldb, magma_queue_t queue,
                             magma_event_t *event);

/* BLAS, on column-major matrices. Only magma_i?amax blocks: it gives a one-based index, or 0 if there is
 * none. */

magma_int_t magma_isamax(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, magma_queue_t queue);
magma_int_t magma_idamax(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, magma_queue_t queue);
magma_int_t magma_icamax(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, magma_queue_t queue);
magma_int_t magma_izamax(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, magma_queue_t queue);
void magma_scopy(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, cl_mem y, size_t y_offset,
                 magma_int_t incy, magma_queue_t queue);
void magma_dcopy(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, cl_mem y, size_t y_offset,
                 magma_int_t incy, magma_queue_t queue);
void magma_ccopy(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, cl_mem y, size_t y_offset,
                 magma_int_t incy, magma_queue_t queue);
void magma_zcopy(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, cl_mem y, size_t y_offset,
                 magma_int_t incy, magma_queue_t queue);
void magma_sswap(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, cl_mem y, size_t y_offset,
                 magma_int_t incy, magma_queue_t queue);
void magma_dswap(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, cl_mem y, size_t y_offset,
                 magma_int_t incy, magma_queue_t queue);
void magma_cswap(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, cl_mem y, size_t y_offset,
                 magma_int_t incy, magma_queue_t queue);
void magma_zswap(magma_int_t n, cl_mem x, size_t x_offset, magma_int_t incx, cl_mem y, size_t y_offset,
                 magma_int_t incy, magma_queue_t queue);
void magma_sscal(magma_int_t n, float alpha, cl_mem x, size_t x_offset, magma_int_t incx,
                 magma_queue_t queue);
void magma_dscal(magma_int_t n, double alpha, cl_mem x, size_t x_offset, magma_int_t incx,
                 magma_queue_t queue);
void magma_cscal(magma_int_t n, magmaFloatComplex alpha, cl_mem x, size_t x_offset, magma_int_t incx,
                 magma_queue_t queue);
void magma_zscal(magma_int_t n, magmaDoubleComplex alpha, cl_mem x, size_t x_offset, magma_int_t incx,
                 magma_queue_t queue);
void magma_csscal(magma_int_t n, float alpha, cl_mem x, size_t x_offset, magma_int_t incx,
                  magma_queue_t queue);
void magma_zdscal(magma_int_t n, double alpha, cl_mem x, size_t x_offset, magma_int_t incx,
                  magma_queue_t queue);

void magma_sgemv(magma_trans_t trans, magma_int_t m, magma_int_t n, float alpha, cl_mem a, size_t a_offset,
                 magma_int_t lda, cl_mem x, size_t x_offset, magma_int_t incx, float beta, cl_mem y,
                 size_t y_offset, magma_int_t incy, magma_queue_t queue);
void magma_dgemv(magma_trans_t trans, magma_int_t m, magma_int_t n, double alpha, cl_mem a, size_t a_offset,
                 magma_int_t lda, cl_mem x, size_t x_offset, magma_int_t incx, double beta, cl_mem y,
                 size_t y_offset, magma_int_t incy, magma_queue_t queue);
void magma_cgemv(magma_trans_t trans, magma_int_t m, magma_int_t n, magmaFloatComplex alpha, cl_mem a,
                 size_t a_offset, magma_int_t lda, cl_mem x, size_t x_offset, magma_int_t incx,
                 magmaFloatComplex beta, cl_mem y, size_t y_offset, magma_int_t incy, magma_queue_t queue);
void magma_zgemv(magma_trans_t trans, magma_int_t m, magma_int_t n, magmaDoubleComplex alpha, cl_mem a,
                 size_t a_offset, magma_int_t lda, cl_mem x, size_t x_offset, magma_int_t incx,
                 magmaDoubleComplex beta, cl_mem y, size_t y_offset, magma_int_t incy, magma_queue_t queue);
void magma_ssymv(magma_uplo_t uplo, magma_int_t n, float alpha, cl_mem a, size_t a_offset, magma_int_t lda,
                 cl_mem x, size_t x_offset, magma_int_t incx, float beta, cl_mem y, size_t y_offset,
                 magma_int_t incy, magma_queue_t queue);
void magma_dsymv(magma_uplo_t uplo, magma_int_t n, double alpha, cl_mem a, size_t a_offset, magma_int_t lda,
                 cl_mem x, size_t x_offset, magma_int_t incx, double beta, cl_mem y, size_t y_offset,
                 magma_int_t incy, magma_queue_t queue);
void magma_chemv(magma_uplo_t uplo, magma_int_t n, magmaFloatComplex alpha, cl_mem a, size_t a_offset,
                 magma_int_t lda, cl_mem x, size_t x_offset, magma_int_t incx, magmaFloatComplex beta,
                 cl_mem y, size_t y_offset, magma_int_t incy, magma_queue_t queue);
void magma_zhemv(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex alpha, cl_mem a, size_t a_offset,
                 magma_int_t lda, cl_mem x, size_t x_offset, magma_int_t incx, magmaDoubleComplex beta,
                 cl_mem y, size_t y_offset, magma_int_t incy, magma_queue_t queue);
void magma_strsv(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n, cl_mem a,
                 size_t a_offset, magma_int_t lda, cl_mem x, size_t x_offset, magma_int_t incx,
                 magma_queue_t queue);
void magma_dtrsv(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n, cl_mem a,
                 size_t a_offset, magma_int_t lda, cl_mem x, size_t x_offset, magma_int_t incx,
                 magma_queue_t queue);
void magma_ctrsv(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n, cl_mem a,
                 size_t a_offset, magma_int_t lda, cl_mem x, size_t x_offset, magma_int_t incx,
                 magma_queue_t queue);
void magma_ztrsv(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n, cl_mem a,
                 size_t a_offset, magma_int_t lda, cl_mem x, size_t x_offset, magma_int_t incx,
                 magma_queue_t queue);

void magma_sgemm(magma_trans_t trans_a, magma_trans_t trans_b, magma_int_t m, magma_int_t n, magma_int_t k,
                 float alpha, cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b, size_t b_offset,
                 magma_int_t ldb, float beta, cl_mem c, size_t c_offset, magma_int_t ldc,
                 magma_queue_t queue);
void magma_dgemm(magma_trans_t trans_a, magma_trans_t trans_b, magma_int_t m, magma_int_t n, magma_int_t k,
                 double alpha, cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b, size_t b_offset,
                 magma_int_t ldb, double beta, cl_mem c, size_t c_offset, magma_int_t ldc,
                 magma_queue_t queue);
void magma_cgemm(magma_trans_t trans_a, magma_trans_t trans_b, magma_int_t m, magma_int_t n, magma_int_t k,
                 magmaFloatComplex alpha, cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b,
                 size_t b_offset, magma_int_t ldb, magmaFloatComplex beta, cl_mem c, size_t c_offset,
                 magma_int_t ldc, magma_queue_t queue);
void magma_zgemm(magma_trans_t trans_a, magma_trans_t trans_b, magma_int_t m, magma_int_t n, magma_int_t k,
                 magmaDoubleComplex alpha, cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b,
                 size_t b_offset, magma_int_t ldb, magmaDoubleComplex beta, cl_mem c, size_t c_offset,
                 magma_int_t ldc, magma_queue_t queue);
void magma_ssymm(magma_side_t side, magma_uplo_t uplo, magma_int_t m, magma_int_t n, float alpha, cl_mem a,
                 size_t a_offset, magma_int_t lda, cl_mem b, size_t b_offset, magma_int_t ldb, float beta,
                 cl_mem c, size_t c_offset, magma_int_t ldc, magma_queue_t queue);
void magma_dsymm(magma_side_t side, magma_uplo_t uplo, magma_int_t m, magma_int_t n, double alpha, cl_mem a,
                 size_t a_offset, magma_int_t lda, cl_mem b, size_t b_offset, magma_int_t ldb, double beta,
                 cl_mem c, size_t c_offset, magma_int_t ldc, magma_queue_t queue);
void magma_csymm(magma_side_t side, magma_uplo_t uplo, magma_int_t m, magma_int_t n, magmaFloatComplex alpha,
                 cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b, size_t b_offset, magma_int_t ldb,
                 magmaFloatComplex beta, cl_mem c, size_t c_offset, magma_int_t ldc, magma_queue_t queue);
void magma_zsymm(magma_side_t side, magma_uplo_t uplo, magma_int_t m, magma_int_t n, magmaDoubleComplex alpha,
                 cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b, size_t b_offset, magma_int_t ldb,
                 magmaDoubleComplex beta, cl_mem c, size_t c_offset, magma_int_t ldc, magma_queue_t queue);
void magma_chemm(magma_side_t side, magma_uplo_t uplo, magma_int_t m, magma_int_t n, magmaFloatComplex alpha,
                 cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b, size_t b_offset, magma_int_t ldb,
                 magmaFloatComplex beta, cl_mem c, size_t c_offset, magma_int_t ldc, magma_queue_t queue);
void magma_zhemm(magma_side_t side, magma_uplo_t uplo, magma_int_t m, magma_int_t n, magmaDoubleComplex alpha,
                 cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b, size_t b_offset, magma_int_t ldb,
                 magmaDoubleComplex beta, cl_mem c, size_t c_offset, magma_int_t ldc, magma_queue_t queue);
void magma_ssyrk(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k, float alpha, cl_mem a,
                 size_t a_offset, magma_int_t lda, float beta, cl_mem c, size_t c_offset, magma_int_t ldc,
                 magma_queue_t queue);
void magma_dsyrk(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k, double alpha, cl_mem a,
                 size_t a_offset, magma_int_t lda, double beta, cl_mem c, size_t c_offset, magma_int_t ldc,
                 magma_queue_t queue);
void magma_csyrk(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k,
                 magmaFloatComplex alpha, cl_mem a, size_t a_offset, magma_int_t lda, magmaFloatComplex beta,
                 cl_mem c, size_t c_offset, magma_int_t ldc, magma_queue_t queue);
void magma_zsyrk(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k,
                 magmaDoubleComplex alpha, cl_mem a, size_t a_offset, magma_int_t lda,
                 magmaDoubleComplex beta, cl_mem c, size_t c_offset, magma_int_t ldc, magma_queue_t queue);
void magma_cherk(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k, float alpha, cl_mem a,
                 size_t a_offset, magma_int_t lda, float beta, cl_mem c, size_t c_offset, magma_int_t ldc,
                 magma_queue_t queue);
void magma_zherk(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k, double alpha, cl_mem a,
                 size_t a_offset, magma_int_t lda, double beta, cl_mem c, size_t c_offset, magma_int_t ldc,
                 magma_queue_t queue);
void magma_ssyr2k(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k, float alpha, cl_mem a,
                  size_t a_offset, magma_int_t lda, cl_mem b, size_t b_offset, magma_int_t ldb, float beta,
                  cl_mem c, size_t c_offset, magma_int_t ldc, magma_queue_t queue);
void magma_dsyr2k(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k, double alpha,
                  cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b, size_t b_offset, magma_int_t ldb,
                  double beta, cl_mem c, size_t c_offset, magma_int_t ldc, magma_queue_t queue);
void magma_csyr2k(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k,
                  magmaFloatComplex alpha, cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b,
                  size_t b_offset, magma_int_t ldb, magmaFloatComplex beta, cl_mem c, size_t c_offset,
                  magma_int_t ldc, magma_queue_t queue);
void magma_zsyr2k(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k,
                  magmaDoubleComplex alpha, cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b,
                  size_t b_offset, magma_int_t ldb, magmaDoubleComplex beta, cl_mem c, size_t c_offset,
                  magma_int_t ldc, magma_queue_t queue);
void magma_cher2k(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k,
                  magmaFloatComplex alpha, cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b,
                  size_t b_offset, magma_int_t ldb, float beta, cl_mem c, size_t c_offset, magma_int_t ldc,
                  magma_queue_t queue);
void magma_zher2k(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k,
                  magmaDoubleComplex alpha, cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b,
                  size_t b_offset, magma_int_t ldb, double beta, cl_mem c, size_t c_offset, magma_int_t ldc,
                  magma_queue_t queue);
void magma_strmm(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t m,
                 magma_int_t n, float alpha, cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b,
                 size_t b_offset, magma_int_t ldb, magma_queue_t queue);
void magma_dtrmm(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t m,
                 magma_int_t n, double alpha, cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b,
                 size_t b_offset, magma_int_t ldb, magma_queue_t queue);
void magma_ctrmm(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t m,
                 magma_int_t n, magmaFloatComplex alpha, cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b,
                 size_t b_offset, magma_int_t ldb, magma_queue_t queue);
void magma_ztrmm(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t m,
                 magma_int_t n, magmaDoubleComplex alpha, cl_mem a, size_t a_offset, magma_int_t lda,
                 cl_mem b, size_t b_offset, magma_int_t ldb, magma_queue_t queue);
void magma_strsm(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t m,
                 magma_int_t n, float alpha, cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b,
                 size_t b_offset, magma_int_t ldb, magma_queue_t queue);
void magma_dtrsm(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t m,
                 magma_int_t n, double alpha, cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b,
                 size_t b_offset, magma_int_t ldb, magma_queue_t queue);
void magma_ctrsm(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t m,
                 magma_int_t n, magmaFloatComplex alpha, cl_mem a, size_t a_offset, magma_int_t lda, cl_mem b,
                 size_t b_offset, magma_int_t ldb, magma_queue_t queue);
void magma_ztrsm(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t m,
                 magma_int_t n, magmaDoubleComplex alpha, cl_mem a, size_t a_offset, magma_int_t lda,
                 cl_mem b, size_t b_offset, magma_int_t ldb, magma_queue_t queue);

/* LAPACK. These block. ipiv and info are on the host, and *info is returned too: LAPACK's, or a MAGMA_ERR
 * code. */

magma_int_t magma_sgetrf_gpu(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda,
                             magma_int_t *ipiv, magma_queue_t queue, magma_int_t *info);
magma_int_t magma_dgetrf_gpu(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda,
                             magma_int_t *ipiv, magma_queue_t queue, magma_int_t *info);
magma_int_t magma_cgetrf_gpu(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda,
                             magma_int_t *ipiv, magma_queue_t queue, magma_int_t *info);
magma_int_t magma_zgetrf_gpu(magma_int_t m, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda,
                             magma_int_t *ipiv, magma_queue_t queue, magma_int_t *info);
magma_int_t magma_sgetrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, cl_mem a, size_t a_offset,
                             magma_int_t lda, const magma_int_t *ipiv, cl_mem b, size_t b_offset,
                             magma_int_t ldb, magma_queue_t queue, magma_int_t *info);
magma_int_t magma_dgetrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, cl_mem a, size_t a_offset,
                             magma_int_t lda, const magma_int_t *ipiv, cl_mem b, size_t b_offset,
                             magma_int_t ldb, magma_queue_t queue, magma_int_t *info);
magma_int_t magma_cgetrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, cl_mem a, size_t a_offset,
                             magma_int_t lda, const magma_int_t *ipiv, cl_mem b, size_t b_offset,
                             magma_int_t ldb, magma_queue_t queue, magma_int_t *info);
magma_int_t magma_zgetrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, cl_mem a, size_t a_offset,
                             magma_int_t lda, const magma_int_t *ipiv, cl_mem b, size_t b_offset,
                             magma_int_t ldb, magma_queue_t queue, magma_int_t *info);
magma_int_t magma_sgesv_gpu(magma_int_t n, magma_int_t nrhs, cl_mem a, size_t a_offset, magma_int_t lda,
                            magma_int_t *ipiv, cl_mem b, size_t b_offset, magma_int_t ldb,
                            magma_queue_t queue, magma_int_t *info);
magma_int_t magma_dgesv_gpu(magma_int_t n, magma_int_t nrhs, cl_mem a, size_t a_offset, magma_int_t lda,
                            magma_int_t *ipiv, cl_mem b, size_t b_offset, magma_int_t ldb,
                            magma_queue_t queue, magma_int_t *info);
magma_int_t magma_cgesv_gpu(magma_int_t n, magma_int_t nrhs, cl_mem a, size_t a_offset, magma_int_t lda,
                            magma_int_t *ipiv, cl_mem b, size_t b_offset, magma_int_t ldb,
                            magma_queue_t queue, magma_int_t *info);
magma_int_t magma_zgesv_gpu(magma_int_t n, magma_int_t nrhs, cl_mem a, size_t a_offset, magma_int_t lda,
                            magma_int_t *ipiv, cl_mem b, size_t b_offset, magma_int_t ldb,
                            magma_queue_t queue, magma_int_t *info);
magma_int_t magma_spotrf_gpu(magma_uplo_t uplo, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda,
                             magma_queue_t queue, magma_int_t *info);
magma_int_t magma_dpotrf_gpu(magma_uplo_t uplo, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda,
                             magma_queue_t queue, magma_int_t *info);
magma_int_t magma_cpotrf_gpu(magma_uplo_t uplo, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda,
                             magma_queue_t queue, magma_int_t *info);
magma_int_t magma_zpotrf_gpu(magma_uplo_t uplo, magma_int_t n, cl_mem a, size_t a_offset, magma_int_t lda,
                             magma_queue_t queue, magma_int_t *info);
magma_int_t magma_spotrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, cl_mem a, size_t a_offset,
                             magma_int_t lda, cl_mem b, size_t b_offset, magma_int_t ldb, magma_queue_t queue,
                             magma_int_t *info);
magma_int_t magma_dpotrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, cl_mem a, size_t a_offset,
                             magma_int_t lda, cl_mem b, size_t b_offset, magma_int_t ldb, magma_queue_t queue,
                             magma_int_t *info);
magma_int_t magma_cpotrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, cl_mem a, size_t a_offset,
                             magma_int_t lda, cl_mem b, size_t b_offset, magma_int_t ldb, magma_queue_t queue,
                             magma_int_t *info);
magma_int_t magma_zpotrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, cl_mem a, size_t a_offset,
                             magma_int_t lda, cl_mem b, size_t b_offset, magma_int_t ldb, magma_queue_t queue,
                             magma_int_t *info);
magma_int_t magma_sposv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, cl_mem a, size_t a_offset,
                            magma_int_t lda, cl_mem b, size_t b_offset, magma_int_t ldb, magma_queue_t queue,
                            magma_int_t *info);
magma_int_t magma_dposv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, cl_mem a, size_t a_offset,
                            magma_int_t lda, cl_mem b, size_t b_offset, magma_int_t ldb, magma_queue_t queue,
                            magma_int_t *info);
magma_int_t magma_cposv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, cl_mem a, size_t a_offset,
                            magma_int_t lda, cl_mem b, size_t b_offset, magma_int_t ldb, magma_queue_t queue,
                            magma_int_t *info);
magma_int_t magma_zposv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, cl_mem a, size_t a_offset,
                            magma_int_t lda, cl_mem b, size_t b_offset, magma_int_t ldb, magma_queue_t queue,
                            magma_int_t *info);

#ifdef __cplusplus
}
#endif

#endif
