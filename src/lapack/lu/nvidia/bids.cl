// How the work-groups of a panel agree on a pivot. For each column every group posts a bid, which is its
// largest element, and the rest of that element's row. Then it reads all the bids, and the winner's row.

#include "../strip_parts.cl"
#include "../../../core/program/nvidia/meeting.cl"
#include "candidates.cl"

#define WARPS (GROUP / 32 - 1)
#define WIDTH (WARPS * COLS)
#define HEIGHT (32 * ROWS)
#define BIDS_PER_LANE (MOST_GROUPS / 32)
#define LETTERS_PER_LANE (WIDTH / 32)

// A candidate's place has something below it, which ties never reach: its row in the group, or its group.
#define PLACE_SHIFT 9
#define BELOW_PLACE(c) ((c).place % (1 << PLACE_SHIFT))
#define NO_PLACE 0x7fffff

// Columns take the two sets of boxes in turn. No group can be two columns ahead, since it needs every bid. A
// row has the pivot's reciprocal in place of the pivot.
typedef struct {
    ulong bids[2][MOST_GROUPS][2];
    letter rows[MOST_GROUPS][2][WIDTH];
} post_office;

INLINE int lane(void) {
    return (uint)get_local_id(0) % 32;
}

INLINE candidate candidate_of(ulong size, uint place) {
    const candidate c = {size >> 32, (uint)size, place};
    return c;
}

INLINE candidate better_of(candidate a, candidate b) {
    const ulong a_size = stamped(a.low, a.high), b_size = stamped(b.low, b.high);
    const bool is_a = (a_size > b_size) | ((a_size == b_size) & (a.place < b.place));
    const candidate better = {is_a ? a.high : b.high, is_a ? a.low : b.low, is_a ? a.place : b.place};
    return better;
}

// `all` has `count` candidates, and room for as many again.
INLINE candidate best_of_warp(candidate *all, int count) {
    UNROLL
    for (int i = 0; i < count - 1; i++)
        all[count + i] = better_of(all[2 * i], all[2 * i + 1]);
    return best_in_warp(all[2 * count - 2]);
}

// Keeps a pivot's reciprocal well within range. Unlike pivot_boost, it needs only the bid.
INLINE real boost_of(candidate pivot) {
    const uint tiny = magnitude_bits(from_real(0x1p-100f)) >> 32,
               huge = magnitude_bits(from_real(0x1p100f)) >> 32;
    return pivot.high < tiny ? 0x1p60f : pivot.high > huge ? 0x1p-8f : 1;
}

// The stamp has the place above the column's number, from 1.
INLINE void post_bid(candidate bid, int step, global post_office *office) {
    const uint stamp = bid.place - BELOW_PLACE(bid) + step + 1;
    store_two_words(office->bids[step % 2][get_group_id(0)], stamped(bid.high, stamp),
                    stamped(bid.low, stamp));
}

INLINE candidate read_bids(int step, global const post_office *office) {
    ulong bids[BIDS_PER_LANE][2];
    uint groups[BIDS_PER_LANE];
    UNROLL
    for (int k = 0; k < BIDS_PER_LANE; k++)
        groups[k] = min(32u * k + lane(), (uint)get_num_groups(0) - 1);
    for (uint differences = 1; differences % (1 << PLACE_SHIFT) != 0;) {
        differences = 0;
        UNROLL
        for (int k = 0; k < BIDS_PER_LANE; k++)
            load_two_words(office->bids[step % 2][groups[k]], bids[k]);
        UNROLL
        for (int k = 0; k < BIDS_PER_LANE; k++)
            differences |= ((uint)(bids[k][0] >> 32) ^ (step + 1)) | ((uint)(bids[k][1] >> 32) ^ (step + 1));
    }
    candidate all[2 * BIDS_PER_LANE];
    UNROLL
    for (int k = 0; k < BIDS_PER_LANE; k++) {
        const candidate bid = {(uint)bids[k][0], IS_DOUBLE ? (uint)bids[k][1] : 0,
                               (uint)(bids[k][0] >> 32) - (step + 1) + groups[k]};
        all[k] = bid;
    }
    return best_of_warp(all, BIDS_PER_LANE);
}

INLINE void fetch_row(global const letter *row, int step, int width, local scalar *fetched) {
    ulong found[LETTERS_PER_LANE][LETTER_WORDS];
    for (uint differences = 1; differences != 0;) {
        differences = 0;
        UNROLL
        for (int k = 0; k < LETTERS_PER_LANE; k++)
            look_into(row + (uint)min(max(32 * k + lane(), step), width - 1), found[k]);
        UNROLL
        for (int k = 0; k < LETTERS_PER_LANE; k++)
            differences |= stamp_differences(found[k], step + 1);
    }
    UNROLL
    for (int k = 0; k < LETTERS_PER_LANE; k++)
        fetched[32 * k + lane()] = open_letter(found[k]);
    warp_barrier();
}
