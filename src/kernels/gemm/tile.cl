// Which TILE_M x TILE_N tile of C a work-group computes, and from which parts of A and B.
//
// Tiles are numbered down bands of BAND tile rows, so that the groups that run together form a square and
// share their operands in cache:      0  3  6  9
//                                     1  4  7 10      (a band of 3)
//                                     2  5  8 11
// Then come the splits of k, whose partial sums go to separate matrices, and then the batch.
//
// An operand's "outer" direction is m for A and n for B. A_ALONG_K and B_ALONG_K say that its elements are
// adjacent along k; otherwise they are adjacent along the outer direction.

#include "elements.cl"

#define BAND 8

#define GEMM_PARAMETERS                                                                                      \
    long m, long n, long k, long k_per_split, uint splits, int part, scalar alpha, scalar beta,              \
        global const element *a, long a_offset, long lda, long a_step, global const element *b,              \
        long b_offset, long ldb, long b_step, global output *c, long c_offset, long ldc, long c_step

// On a CPU, unrolling these kernels only makes them slow to build.
#if ON_CPU
#define TILE_UNROLL NO_UNROLL
#else
#define TILE_UNROLL UNROLL
#endif

// Functions that serve both operands take one of these, always as a constant.
typedef enum { OPERAND_A, OPERAND_B } side;

INLINE int outer_size(side which) {
    return which == OPERAND_A ? TILE_M : TILE_N;
}

INLINE bool is_along_k(side which) {
    return which == OPERAND_A ? A_ALONG_K : B_ALONG_K;
}

typedef struct {
    long row, col, first_k, depth;
    int rows, cols; // less than the tile's size at an edge
    uint batch;
    global const element *a, *b;
    global output *c;
    long lda, ldb, ldc;
    int part, diagonal; // the diagonal crosses the tile's column j at its row j + diagonal
} tile;

INLINE tile locate_tile(uint index, GEMM_PARAMETERS) {
    const uint tiles_down = (m + TILE_M - 1) / TILE_M, tiles_across = (n + TILE_N - 1) / TILE_N;
    const uint matrix = index / (tiles_down * tiles_across),
               in_matrix = index - matrix * tiles_down * tiles_across;
    const uint band = in_matrix / (BAND * tiles_across), in_band = in_matrix - band * BAND * tiles_across;
    const uint band_height = min((uint)BAND, tiles_down - band * BAND);
    tile t;
    t.row = (long)(band * BAND + in_band % band_height) * TILE_M;
    t.col = (long)(in_band / band_height) * TILE_N;
    t.batch = matrix / splits;
    t.first_k = (matrix - t.batch * splits) * k_per_split;
    t.depth = min(k_per_split, k - t.first_k);
    t.rows = min((long)TILE_M, m - t.row);
    t.cols = min((long)TILE_N, n - t.col);
    t.a = a + a_offset + t.batch * a_step + (A_ALONG_K ? t.row * lda + t.first_k : t.row + t.first_k * lda);
    t.b = b + b_offset + t.batch * b_step + (B_ALONG_K ? t.col * ldb + t.first_k : t.col + t.first_k * ldb);
    t.c = c + c_offset + matrix * c_step + t.row + t.col * ldc;
    t.lda = lda, t.ldb = ldb, t.ldc = ldc;
    t.diagonal = max(min(t.col - t.row, (long)TILE_M), (long)-TILE_N);
    const bool is_inside = part == PART_LOWER ? t.diagonal + TILE_N <= 1 : t.diagonal >= TILE_M - 1;
    t.part = is_inside ? PART_WHOLE : part;
    return t;
}

#define LOCATE_TILE(index)                                                                                   \
    locate_tile(index, m, n, k, k_per_split, splits, part, alpha, beta, a, a_offset, lda, a_step, b,         \
                b_offset, ldb, b_step, c, c_offset, ldc, c_step)

// Whether the tile lies wholly in the triangle of C that is left alone.
INLINE bool is_outside(const tile *t) {
    return t->part == PART_LOWER ? t->diagonal >= t->rows
                                 : t->part == PART_UPPER && t->diagonal + t->cols <= 0;
}
