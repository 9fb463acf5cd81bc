// Which TILE_M x TILE_N tile of C a work-group computes, and from which parts of A and B.
//
// Tiles are numbered down bands of BAND tile rows, so that the groups that run together form a square and
// share their operands in cache:      0  3  6  9
//                                     1  4  7 10      (a band of 3)
//                                     2  5  8 11
// Then comes the batch. The first tiles take all of k. The others are split along k, and their numbers go
// round once for each split. Unless the kernel joins them, the splits' sums go to separate matrices.
//
// An operand's "outer" direction is m for A and n for B. A_ALONG_K and B_ALONG_K say that its elements are
// adjacent along k; otherwise they are adjacent along the outer direction.

#include "elements.cl"

#define BAND 8

// The integers travel as one vector, because NVIDIA's launch takes longer for each argument.
#define GEMM_PARAMETERS                                                                                      \
    long16 packed, scalar alpha, scalar beta, global const element *a, global const element *b,              \
        global output *c

typedef struct {
    long m, n, k, k_per_split;
    uint splits, whole_tiles, batch_count, split_tiles;
    int part, flags;
    global const element *a, *b;
    global output *c;
    long lda, ldb, ldc, a_step, b_step, c_step;
    fusion fused;
} problem;

#define PROBLEM unpack_problem(packed, a, b, c, FUSION)

INLINE problem unpack_problem(long16 v, global const element *a, global const element *b, global output *c,
                              fusion fused) {
    const problem p = {v.s0,       v.s1, v.s2,       v.s3,     v.s4,     v.s4 >> 32, v.s5,
                       v.s5 >> 32, v.s6, v.s6 >> 32, a + v.s7, b + v.s8, c + v.s9,   v.sa,
                       v.sb,       v.sc, v.sd,       v.se,     v.sf,     fused};
    return p;
}

// On a CPU, unrolling these kernels only makes them slow to build.
#if ON_CPU
#define TILE_UNROLL NO_UNROLL
#else
#define TILE_UNROLL UNROLL
#endif

// Functions that serve both operands take one of these, always as a constant.
typedef enum { OPERAND_A = CLMI_OF_A, OPERAND_B = CLMI_OF_B } side;

// What a matrix core takes in one register.
#if IS_16_BIT
typedef uint word;
#else
typedef real word;
#endif
#define PER_WORD (IS_16_BIT ? 2 : 1)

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
#ifdef IS_FUSED
    ending end;
#endif
} tile;

INLINE tile locate_tile(const problem *p, uint index) {
    const uint tiles_down = ((ulong)p->m + TILE_M - 1) / TILE_M,
               tiles_across = ((ulong)p->n + TILE_N - 1) / TILE_N;
    const bool is_whole = index < p->whole_tiles;
    const uint split = is_whole ? 0 : (index - p->whole_tiles) / p->split_tiles,
               number = index - split * p->split_tiles;
    const uint batch = number / (tiles_down * tiles_across),
               in_matrix = number - batch * tiles_down * tiles_across;
    const uint place = steps_to(p->fused, CLMI_OF_C, batch);
    const uint matrix = p->flags & CLMI_JOINS_SPLITS ? place : place * p->splits + split;
    const uint band_size = min((uint)BAND, tiles_down) * tiles_across;
    const uint band = in_matrix / band_size, in_band = in_matrix - band * band_size;
    const uint band_height = min((uint)BAND, tiles_down - band * BAND);
    tile t;
    t.row = (long)(band * BAND + in_band % band_height) * TILE_M;
    t.col = (long)(in_band / band_height) * TILE_N;
    t.batch = batch;
    t.first_k = split * p->k_per_split;
    t.depth = is_whole ? p->k : min(p->k_per_split, p->k - t.first_k);
    t.rows = min((long)TILE_M, p->m - t.row);
    t.cols = min((long)TILE_N, p->n - t.col);
    t.lda = p->lda, t.ldb = p->ldb, t.ldc = p->ldc;
    t.a = p->a + steps_to(p->fused, CLMI_OF_A, batch) * p->a_step +
          (A_ALONG_K ? t.row * t.lda + t.first_k : t.row + t.first_k * t.lda);
    t.b = p->b + steps_to(p->fused, CLMI_OF_B, batch) * p->b_step +
          (B_ALONG_K ? t.col * t.ldb + t.first_k : t.col + t.first_k * t.ldb);
    t.c = p->c + matrix * p->c_step + t.row + t.col * t.ldc;
    t.diagonal = max(min(t.col - t.row, (long)TILE_M), (long)-TILE_N);
    const bool is_inside = p->part == CLMI_LOWER_PART ? t.diagonal + TILE_N <= 1 : t.diagonal >= TILE_M - 1;
    t.part = is_inside ? CLMI_WHOLE : p->part;
#ifdef IS_FUSED
    t.end = ending_at(p->fused, batch, t.row, t.col);
#endif
    return t;
}

// Whether the tile lies wholly in the triangle of C that is left alone.
INLINE bool is_outside(const tile *t) {
    return t->part == CLMI_LOWER_PART ? t->diagonal >= t->rows
                                      : t->part == CLMI_UPPER_PART && t->diagonal + t->cols <= 0;
}
