// Solves a full or packed triangular system in one launch. Unknowns are numbered in the order that they are
// found, so every system is lower triangular here.
//
// A work-group owns SIDE rows, with four work-items to each. It takes the earlier blocks of unknowns out of
// them as their letters arrive, and has loaded the entries by then. Its first warp then finds its own
// unknowns, and posts them.

#include "../columns.cl"
#include "../../../core/program/nvidia/waiting.cl"
#include "../../../core/program/nvidia/warp.cl"
#include "divisor.cl"

#define SIDE (GROUP / 4)
#define PER_ITEM (SIDE / 4)
#define PER_LANE (SIDE / 32)

typedef struct {
    columns a;
    bool is_transposed, is_backward, conjugates;
} triangle;

typedef scalar block_column[SIDE + 1];

INLINE scalar entry(triangle t, int row, int col) {
    const int i = t.is_backward ? (int)t.a.rows - 1 - row : row,
              j = t.is_backward ? (int)t.a.rows - 1 - col : col;
    return conjugate_if(t.conjugates, column(t.a, t.is_transposed ? i : j)[t.is_transposed ? j : i]);
}

// Groups far down the chain look less often, to leave the memory to the one whose turn is next.
INLINE scalar collect(global const letter *box, int blocks_to_go) {
    ulong found[LETTER_WORDS];
    while (look_into(box, found), stamp_differences(found, 1))
        if (blocks_to_go > 2)
            sleep_for(500);
    return open_letter(found);
}

// The work-item's share of the product of its row with the first `blocks` blocks of unknowns.
INLINE scalar earlier_sum(triangle t, int row, int blocks, global const letter *mail,
                          local scalar (*arrived)[SIDE]) {
    const int item = get_local_id(0), quarter = item % 4;
    scalar sums[2] = {ZERO, ZERO};
    for (int block = 0; block < blocks; block++) {
        scalar entries[PER_ITEM];
        UNROLL
        for (int k = 0; k < PER_ITEM; k++)
            entries[k] = entry(t, row, block * SIDE + 4 * k + quarter);
        if (item < SIDE)
            arrived[block % 2][item] = collect(mail + block * SIDE + item, blocks - block);
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLL
        for (int k = 0; k < PER_ITEM; k++)
            sums[k % 2] = multiply_add(entries[k], arrived[block % 2][4 * k + quarter], sums[k % 2]);
    }
    return sums[0] + sums[1];
}

// A lane holds rows 32 apart. Each keeps its dividend, since no later unknown is taken out of it.
INLINE void substitute(scalar rest[PER_LANE], const divisor divisors[PER_LANE],
                       local const block_column *block) {
    const int lane = get_local_id(0);
    UNROLL
    for (int part = 0; part < PER_LANE; part++) {
#pragma unroll 16
        for (int k = 0; k < 32; k++) {
            const scalar unknown = from_lane(quick_quotient(rest[part], divisors[part]), k, 32);
            UNROLL
            for (int i = part; i < PER_LANE; i++) {
                const scalar less = multiply_add(-block[32 * part + k][32 * i + lane], unknown, rest[i]);
                rest[i] = i > part || lane > k ? less : rest[i];
            }
        }
    }
}

// The host reverses x for a backward solve. The ticket counter comes before the letters.
KERNEL void trsv(COLUMNS(a), int is_transposed, int is_backward, int conjugates, int is_unit, VECTOR(x),
                 global uint *signals, long signals_offset) {
    local block_column block[SIDE];
    local scalar arrived[2][SIDE], rests[SIDE];
    local uint drawn;
    const triangle t = {COLUMNS_OF(a), is_transposed != 0, is_backward != 0, conjugates != 0};
    global letter *mail = (global letter *)(signals + signals_offset + 32);
    const int item = get_local_id(0), blocks = draw_ticket(signals + signals_offset, &drawn);
    const int start = blocks * SIDE, last = a_rows - 1, row = min(start + item / 4, last);

    scalar own[PER_ITEM];
    UNROLL
    for (int k = 0; k < PER_ITEM; k++)
        own[k] = start + 4 * k + item % 4 < row ? entry(t, row, start + 4 * k + item % 4) : ZERO;
    const scalar given = VECTOR_AT(x, row);
    divisor divisors[PER_LANE];
    UNROLL
    for (int i = 0; i < PER_LANE; i++) {
        const int diagonal = min(start + 32 * i + item % 32, last);
        divisors[i] = divisor_of(is_unit || item >= 32 ? ONE : entry(t, diagonal, diagonal));
    }
    UNROLL
    for (int k = 0; k < PER_ITEM; k++)
        block[4 * k + item % 4][item / 4] = own[k];

    scalar sum = earlier_sum(t, row, blocks, mail, arrived);
    sum += from_lane(sum, item ^ 1, 4);
    sum += from_lane(sum, item ^ 2, 4);
    if (item % 4 == 0)
        rests[item / 4] = given - sum;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (item >= 32)
        return;

    scalar rest[PER_LANE];
    UNROLL
    for (int i = 0; i < PER_LANE; i++)
        rest[i] = rests[32 * i + item];
    substitute(rest, divisors, block);
    UNROLL
    for (int i = 0; i < PER_LANE; i++)
        if (start + 32 * i + item <= last) {
            const scalar unknown = mended_quotient(rest[i], divisors[i]);
            post(mail + start + 32 * i + item, unknown, 1);
            VECTOR_AT(x, start + 32 * i + item) = unknown;
        }
}
