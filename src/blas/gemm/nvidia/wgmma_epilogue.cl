// Stores wgmma's sums. A work-item's rows come in adjacent pairs, which the general epilogue does not
// exploit, and at this kernel's speed the stores matter.

#include "wgmma_block.cl"
#include "../epilogue.cl"

// How many rows the tile has from `first` on, in the column of the sums j.
INLINE int rows_left(const tile *t, int first, uint j) {
    return sum_col(j) < t->cols ? t->rows - first : 0;
}

#if OUTPUT_IS_16_BIT
#define ROWS_PER_STORE 8
typedef uint pair;

INLINE pair pack_pair(float low, float high) {
    pair packed;
#if TYPE == TYPE_HALF
    asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(packed) : "f"(high), "f"(low));
#else
    asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(packed) : "f"(high), "f"(low));
#endif
    return packed;
}

INLINE float2 unpack_pair(pair packed) {
#if TYPE == TYPE_HALF
    float low, high;
    asm("{ .reg .b16 l, h; mov.b32 {l, h}, %2; cvt.f32.f16 %0, l; cvt.f32.f16 %1, h; }"
        : "=f"(low), "=f"(high)
        : "r"(packed));
    return (float2)(low, high);
#else
    return (float2)(as_float(packed << 16), as_float(packed & 0xffff0000));
#endif
}

// Of two lanes `distance` apart, the lower ends with both firsts and the upper with both seconds.
INLINE void exchange(pair *first, pair *second, int distance) {
    const bool is_upper = get_local_id(0) & distance;
    pair received;
    asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, -1;"
                 : "=r"(received)
                 : "r"(is_upper ? *first : *second), "r"(distance));
    *first = is_upper ? received : *first;
    *second = is_upper ? *second : received;
}

// Four lanes trade their pairs, so that each stores 16 adjacent bytes.
INLINE void store_pairs(scalar sums[SUM_COLS][SUM_ROWS], const tile *t) {
    FOR_EACH_SUM(i, j, 8) {
        pair pairs[4];
        UNROLL
        for (int e = 0; e < 4; e++)
            pairs[e] = pack_pair(sums[j][i + 2 * e], sums[j][i + 2 * e + 1]);
        exchange(&pairs[0], &pairs[1], 1);
        exchange(&pairs[2], &pairs[3], 1);
        exchange(&pairs[0], &pairs[2], 2);
        exchange(&pairs[1], &pairs[3], 2);
        const uint first = (uint)get_local_id(0) % 4 * 8;
        global uint4 *target = (global uint4 *)(t->c + sum_col(j) * t->ldc + first);
        if (4 * i < rows_left(t, first, j))
            target[i / 2] = (uint4)(pairs[0], pairs[1], pairs[2], pairs[3]);
    }
}
#else
#define ROWS_PER_STORE 2
typedef float2 pair;

INLINE float2 unpack_pair(pair packed) {
    return packed;
}

INLINE void store_pairs(scalar sums[SUM_COLS][SUM_ROWS], const tile *t) {
    FOR_EACH_SUM(i, j, 2) {
        if (4 * i < rows_left(t, sum_row(0), j))
            *(global pair *)sum_target(t, i, j) = (float2)(sums[j][i], sums[j][i + 1]);
    }
}
#endif

INLINE void store_wide_sums(scalar sums[SUM_COLS][SUM_ROWS], const tile *t, scalar alpha, scalar beta) {
    scale_sums(sums, alpha);
    // Guards on the loads of C as well would cost more registers than there are.
    const bool has_plain_edges = is_zero(beta) && t->part == PART_WHOLE && t->rows % ROWS_PER_STORE == 0;
    if (!(is_whole(t) || has_plain_edges) || !has_aligned_columns(t)) {
        store_guarded(sums, t, beta);
        return;
    }
    if (!is_zero(beta))
        FOR_EACH_SUM(i, j, 2) {
            const float2 old = unpack_pair(*(global const pair *)sum_target(t, i, j));
            sums[j][i] += beta * old.x;
            sums[j][i + 1] += beta * old.y;
        }
    store_pairs(sums, t);
}
