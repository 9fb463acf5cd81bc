// How the work-groups of a panel agree on a pivot. For each column every group posts a bid, which is its
// largest element, and the rest of that element's row. Then it reads all the bids, and the winner's row.

#include "strip_parts.cl"
#include "../../core/lanes/letters.cl"
#include "../../core/lanes/meeting.cl"
#include "../common/candidates.cl"

#define HOLDERS (SUBGROUPS - 1)
#define WIDTH (HOLDERS * COLS)
#define HEIGHT (LANES * ROWS)
#define BIDS_PER_LANE (MOST_GROUPS / LANES)
#define LETTERS_PER_LANE ((WIDTH + LANES - 1) / LANES)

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

// `all` has `count` candidates, and room for as many again.
INLINE candidate best_of_lanes(candidate *all, int count) {
    EACH (i, count - 1)
        all[count + i] = better_of(all[2 * i], all[2 * i + 1]);
    return best_in_lanes(all[2 * count - 2]);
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

INLINE candidate read_bids(waiter w, int step, global const post_office *office) {
    ulong bids[BIDS_PER_LANE][2];
    uint groups[BIDS_PER_LANE];
    EACH (k, BIDS_PER_LANE)
        groups[k] = min((uint)(LANES * k + own_lane()), (uint)get_num_groups(0) - 1);
    uint differences, looks = 0;
    do {
        differences = 0;
        EACH (k, BIDS_PER_LANE)
            load_two_words(office->bids[step % 2][groups[k]], bids[k]);
        EACH (k, BIDS_PER_LANE)
            differences |= ((uint)(bids[k][0] >> 32) ^ (step + 1)) | ((uint)(bids[k][1] >> 32) ^ (step + 1));
    } while (differences % (1 << PLACE_SHIFT) != 0 && may_look_again(w, &looks));
    candidate all[2 * BIDS_PER_LANE];
    EACH (k, BIDS_PER_LANE) {
        const candidate bid = {(uint)bids[k][0], IS_DOUBLE ? (uint)bids[k][1] : 0,
                               (uint)(bids[k][0] >> 32) - (step + 1) + groups[k]};
        all[k] = bid;
    }
    return best_of_lanes(all, BIDS_PER_LANE);
}

INLINE void fetch_row(waiter w, global const letter *row, int step, int width, local scalar *fetched) {
    ulong found[LETTERS_PER_LANE][LETTER_WORDS];
    uint differences, looks = 0;
    do {
        differences = 0;
        EACH (k, LETTERS_PER_LANE)
            look_into(row + (uint)min(max(LANES * k + own_lane(), step), width - 1), found[k]);
        EACH (k, LETTERS_PER_LANE)
            differences |= stamp_differences(found[k], step + 1);
    } while (differences != 0 && may_look_again(w, &looks));
    EACH (k, LETTERS_PER_LANE)
        fetched[LANES * k + own_lane()] = open_letter(found[k]);
    lanes_barrier();
}
