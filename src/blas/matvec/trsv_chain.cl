// Solves a full or packed triangular system in one launch.
//
// A work-group owns SIDE rows, with four work-items to each. It takes the earlier blocks of unknowns out of
// them as their letters arrive, and has loaded the entries by then. Its first subgroup then finds its own
// unknowns, and posts them.

#include "triangle.cl"
#include "../../core/lanes/letters.cl"
#include "divisor.cl"

#define SIDE (GROUP / 4)
#define PER_ITEM (SIDE / 4)
#define RUN (LANES < SIDE ? LANES : SIDE)
#define PER_LANE (SIDE / RUN)

typedef scalar block_column[SIDE + 1];

// Groups far down the chain look less often, to leave the memory to the one whose turn is next.
INLINE scalar collect(waiter w, global const letter *box, int blocks_to_go) {
    ulong found[LETTER_WORDS];
    uint looks = 0;
    while (look_into(box, found), stamp_differences(found, 1) && may_look_again(w, &looks))
        if (blocks_to_go > 2)
            sleep_for(500);
    return open_letter(found);
}

// The work-item's share of the product of its row with the first `blocks` blocks of unknowns.
INLINE scalar earlier_sum(waiter w, triangle t, int row, int blocks, global const letter *mail,
                          local scalar (*arrived)[SIDE]) {
    const int item = get_local_id(0), quarter = item % 4;
    scalar sums[2] = {ZERO, ZERO};
    for (int block = 0; block < blocks; block++) {
        scalar entries[PER_ITEM];
        EACH (k, PER_ITEM)
            entries[k] = entry(t, row, block * SIDE + 4 * k + quarter);
        if (item < SIDE)
            arrived[block % 2][item] = collect(w, mail + block * SIDE + item, blocks - block);
        barrier(CLK_LOCAL_MEM_FENCE);
        EACH (k, PER_ITEM)
            sums[k % 2] = multiply_add(entries[k], arrived[block % 2][4 * k + quarter], sums[k % 2]);
    }
    return sums[0] + sums[1];
}

// A lane holds rows RUN apart. Each keeps its dividend, since no later unknown is taken out of it.
INLINE void substitute(scalar rest[PER_LANE], const divisor divisors[PER_LANE],
                       local const block_column *block) {
    const int lane = (uint)get_local_id(0) % RUN;
    EACH (part, PER_LANE) {
#pragma unroll 16
        for (int k = 0; k < RUN; k++) {
            const scalar unknown = from_lane(quick_quotient(rest[part], divisors[part]), k, RUN);
            UNROLL
            for (int i = part; i < PER_LANE; i++) {
                const scalar less = multiply_add(-block[RUN * part + k][RUN * i + lane], unknown, rest[i]);
                rest[i] = i > part || lane > k ? less : rest[i];
            }
        }
    }
}

typedef struct {
    block_column block[SIDE];
    scalar arrived[2][SIDE], rests[SIDE];
    waiting_memory waiting;
} chain_memory;

// Finds the unknowns that follow the first `blocks` blocks.
INLINE void solve_block(waiter w, triangle t, int blocks, bool is_unit, VECTOR(x), local chain_memory *m) {
    global letter *mail = (global letter *)(w.signals + CLMI_OWN_SIGNALS);
    const int item = get_local_id(0), lane = (uint)item % RUN;
    const int start = blocks * SIDE, last = t.a.rows - 1, row = min(start + item / 4, last);

    scalar own[PER_ITEM];
    EACH (k, PER_ITEM)
        own[k] = start + 4 * k + item % 4 < row ? entry(t, row, start + 4 * k + item % 4) : ZERO;
    const scalar given = VECTOR_AT(x, row);
    divisor divisors[PER_LANE];
    EACH (i, PER_LANE) {
        const int diagonal = min(start + RUN * i + lane, last);
        divisors[i] = divisor_of(is_unit || item >= RUN ? ONE : entry(t, diagonal, diagonal));
    }
    EACH (k, PER_ITEM)
        m->block[4 * k + item % 4][item / 4] = own[k];

    scalar sum = earlier_sum(w, t, row, blocks, mail, m->arrived);
    sum += from_lane(sum, item ^ 1, 4);
    sum += from_lane(sum, item ^ 2, 4);
    if (item % 4 == 0)
        m->rests[item / 4] = given - sum;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (item >= LANES || has_given_up(w))
        return;

    scalar rest[PER_LANE];
    EACH (i, PER_LANE)
        rest[i] = m->rests[RUN * i + lane];
    substitute(rest, divisors, m->block);
    EACH (i, PER_LANE)
        if (item < RUN && start + RUN * i + item <= last) {
            const scalar unknown = mended_quotient(rest[i], divisors[i]);
            post(mail + start + RUN * i + item, unknown, 1);
            VECTOR_AT(x, start + RUN * i + item) = unknown;
        }
}

// The host reverses x for a backward solve.
KERNEL void trsv(COLUMNS(a), int is_transposed, int is_backward, int conjugates, int is_unit, VECTOR(x),
                 global uint *signals, long signals_offset) {
    local chain_memory m;
    const triangle t = {COLUMNS_OF(a), is_transposed != 0, is_backward != 0, conjugates != 0};
    const waiter w = begin_waiting(signals + signals_offset, &m.waiting);
    FOR_OWN_TASKS (blocks, w)
        solve_block(w, t, blocks, is_unit, x, x_offset, x_stride, &m);
}
