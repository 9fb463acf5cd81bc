// A warp's block of float sums of half or bfloat16 products, 16 deep at a time.
//
// ldmatrix fetches four 8 x 8 blocks in the arrangement that mma wants, transposing if need be. Lanes 8 i to
// 8 i + 7 give the addresses of block i's lines.

#include "mma_layout.cl"
#include "async_copy.cl"

#if TYPE == TYPE_HALF
#define MMA_TYPES "f32.f16.f16.f32"
#else
#define MMA_TYPES "f32.bf16.bf16.f32"
#endif

// Four registers hold 16 x 16 of an operand: for B, that is two products' worth.
typedef struct {
    uint a[MMAS_M][4], b[MMAS_N / 2][4];
} fragments;

INLINE void load_blocks(uint *blocks, local const staged *line, bool along_k) {
    if (along_k)
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                     : "=r"(blocks[0]), "=r"(blocks[1]), "=r"(blocks[2]), "=r"(blocks[3])
                     : "r"(shared_address(line))
                     : "memory");
    else
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0,%1,%2,%3}, [%4];"
                     : "=r"(blocks[0]), "=r"(blocks[1]), "=r"(blocks[2]), "=r"(blocks[3])
                     : "r"(shared_address(line))
                     : "memory");
}

// A's blocks go down the rows first, and B's along k first.
INLINE local const staged *first_of(side which, local const staged *stage) {
    const int line = lane() % 8, minor = lane() / 8 % 2 * 8, major = lane() / 16 * 8;
    if (which == OPERAND_A)
        return stage + a_index(warp_row() + minor + (A_ALONG_K ? line : 0), major + (A_ALONG_K ? 0 : line));
    return stage + A_STAGE_SIZE +
           b_index(warp_col() + major + (B_ALONG_K ? line : 0), minor + (B_ALONG_K ? 0 : line));
}

INLINE void load_fragments(fragments *f, local const staged *a, local const staged *b, int step) {
    EACH (i, MMAS_M)
        load_blocks(f->a[i], a + a_index(16 * i, step * STEP_K), A_ALONG_K);
    EACH (j, MMAS_N / 2)
        load_blocks(f->b[j], b + b_index(16 * j, step * STEP_K), B_ALONG_K);
}

INLINE void multiply_fragments(scalar sums[SUM_COLS][SUM_ROWS], const fragments *f) {
    EACH (product, MMAS_M * MMAS_N) {
        const int i = product / MMAS_N, j = product % MMAS_N;
        const uint *a = f->a[i], *b = f->b[j / 2] + j % 2 * 2;
        asm volatile("mma.sync.aligned.m16n8k16.row.col." MMA_TYPES
                     " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
                     : "+f"(sums[2 * j][2 * i]), "+f"(sums[2 * j + 1][2 * i]), "+f"(sums[2 * j][2 * i + 1]),
                       "+f"(sums[2 * j + 1][2 * i + 1])
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
    }
}
