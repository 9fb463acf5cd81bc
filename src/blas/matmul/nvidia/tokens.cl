// Quantised weights times up to a few dozen 16-bit tokens, on tensor cores. Weights are decoded in registers.
//
// A group has HELD tiles of 16 rows, and TOKENS tokens. A lane's loads are of two bytes and lie far from its
// neighbours', so the blocks first pass through a ring of stages in local memory. In each step along k, a
// warp takes four units. The order of a sum's terms is free, so each lane decodes one whole unit of its rows,
// and loads the same terms of its token. The warps' sums meet in local memory.

#include "../../gemm/elements.cl"
#include "../../matrix/blocks.cl"
#include "cores.cl"

#define WARPS (GROUP / 32)
#define ACROSS (TOKENS / 8)
#define ROWS (16 * HELD)
#define STEP (WARPS * 4 * RUNS * WIDTH)
#define STEP_BYTES (STEP / BLOCK_LENGTH * BLOCK_BYTES)
// A row of a stage holds the aligned pieces of 16 bytes that cover its step. An odd number of them spreads
// the rows over the banks.
#define PIECES ((STEP_BYTES + (WEIGHT_TYPE == TYPE_Q4_K ? 0 : 29)) / 16 | 1)
#define STAGE_BYTES (ROWS * PIECES * 16)
#define STAGES (STAGE_BYTES > 16384 ? 2 : 3)
#define SUMS_LD 20
#define SUMS_BYTES (WARPS * TOKENS * SUMS_LD * 4)

INLINE uint4 weights_of(float4 upper, float4 lower) {
    return (uint4)(narrowed(upper.x, upper.y), narrowed(lower.x, lower.y), narrowed(upper.z, upper.w),
                   narrowed(lower.z, lower.w));
}

// The group's rows of A, each of `bytes`. Rows beyond the last are repeats, and their sums are dropped.
typedef struct {
    global const uchar *first;
    long ld;
    int last, bytes;
} weights;

INLINE global const uchar *step_of(const weights *w, int row, int step) {
    return w->first + min(row, w->last) * w->ld + step * STEP_BYTES;
}

// What lies beyond the end of a row arrives as zeros.
INLINE void start_stage(local uchar *stages, const weights *w, int step) {
    const int bytes = min(w->bytes - step * STEP_BYTES, STEP_BYTES);
    EACH (i, (ROWS * PIECES + GROUP - 1) / GROUP) {
        const uint piece = (uint)get_local_id(0) + i * GROUP;
        global const uchar *source = step_of(w, piece / PIECES, step);
        const int start = piece % PIECES * 16 - (uint)(size_t)source % 16;
        if (bytes > 0 && piece < ROWS * PIECES)
            start_piece(stages + (uint)step % STAGES * STAGE_BYTES + 16 * piece, source + start,
                        clamp(bytes - start, 0, 16));
    }
    commit_copies();
}

KERNEL void gemm_tokens(STRIDED_PARAMETERS, long c_row_stride FUSION_PARAMETERS) {
    STAGE_MEMORY(STAGES * STAGE_BYTES > SUMS_BYTES ? STAGES * STAGE_BYTES : SUMS_BYTES);
    const uint item = get_local_id(0), warp = item / 32, line = item % 32 / 4, quarter = item % 4;
    const uint blocks = (n + TOKENS - 1) / TOKENS, groups_down = (m + ROWS - 1) / ROWS;
    const uint number = (uint)get_group_id(0) / blocks, batch = number / groups_down;
    const long first_col = ((uint)get_group_id(0) - number * blocks) * TOKENS,
               first_row = (long)(number - batch * groups_down) * ROWS;
    a_offset += steps_to(FUSION, CLMI_OF_A, batch) * a_step;
    b_offset += steps_to(FUSION, CLMI_OF_B, batch) * b_step;
    c_offset += steps_to(FUSION, CLMI_OF_C, batch) * c_step;

    const weights w = {weights_at(a, a_offset + first_row * a_row_stride),
                       a_row_stride / BLOCK_LENGTH * BLOCK_BYTES, min(m - first_row, (long)ROWS) - 1,
                       (uint)k / BLOCK_LENGTH * BLOCK_BYTES};
    EACH (step, STAGES - 1)
        start_stage(stages, &w, step);
    global const element *tokens[ACROSS];
    EACH (j, ACROSS)
        tokens[j] = b + b_offset + min(first_col + 8 * j + line, n - 1) * b_col_stride;

    float sums[HELD][ACROSS][4] = {{{0}}};
    NO_UNROLL
    for (int step = 0; step * STEP < (int)k; step++) {
        const uint unit = 4 * warp + quarter;
        uint4 x[ACROSS][RUNS];
        EACH (j, ACROSS * RUNS) {
            const uint term = step * STEP + start_of_run(unit, j % RUNS);
            x[j / RUNS][j % RUNS] = term < (uint)k ? *(global const uint4 *)(tokens[j / RUNS] + term) : 0;
        }
        WAIT_FOR_COPIES(STAGES - 2);
        barrier(CLK_LOCAL_MEM_FENCE);
        start_stage(stages, &w, step + STAGES - 1);
        EACH (i, HELD) {
            run decoded[2][RUNS];
            EACH (j, 2) {
                const int row = 16 * i + 8 * j + line;
                load_unit(decoded[j],
                          stages + (uint)step % STAGES * STAGE_BYTES + row * PIECES * 16 +
                              (uint)(size_t)step_of(&w, row, step) % 16,
                          unit);
            }
            EACH (r, RUNS) {
                const uint4 early = weights_of(decoded[0][r].lo, decoded[1][r].lo),
                            late = weights_of(decoded[0][r].hi, decoded[1][r].hi);
                EACH (j, ACROSS) {
                    multiply_on_cores(sums[i][j], early, x[j][r].lo);
                    multiply_on_cores(sums[i][j], late, x[j][r].hi);
                }
            }
        }
    }

    // The padding spreads the lanes' sums over the banks.
    local float(*shared)[TOKENS][SUMS_LD] = (local float(*)[TOKENS][SUMS_LD])stages;
    EACH (i, HELD) {
        barrier(CLK_LOCAL_MEM_FENCE);
        EACH (e, ACROSS * 4)
            shared[warp][e / 4 * 8 + 2 * quarter + e % 2][e / 2 % 2 * 8 + line] = sums[i][e / 4][e % 4];
        barrier(CLK_LOCAL_MEM_FENCE);
        NO_UNROLL
        for (uint token = item / 16; token < TOKENS; token += GROUP / 16) {
            const long row = first_row + 16 * i + item % 16, col = first_col + token;
            float sum = 0;
            EACH (other, WARPS)
                sum += shared[other][token][item % 16];
            if (row < m && col < n)
                update_output(c + c_offset + row * c_row_stride + col * ldc, alpha, sum, beta,
                              ending_at(FUSION, batch, row, col));
        }
    }
}
