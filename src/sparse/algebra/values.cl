// The values of C = A B on a GPU, once its pattern is known. Each work-item of a row's team finds the places
// of a run of terms, and then adds one term in each step. Of the terms that meet in one entry, the first
// gathers the others in order. So no addition is atomic, and the bits repeat.
//
// The row's columns and sums lie in local memory. A longer row keeps only every 2^shift-th column there, to
// begin its searches.

#include "terms.cl"

// One more for each work-item spreads the teams over the banks.
#define ROOM (CLMI_SUMS_PER_LANE + 1)

// With `partials`, all groups share the listed row `giant`, and each adds its run of the terms to a row of
// its own there.
KERNEL void sum_terms(FACTORS, int conjugated, int giant, int pieces, int stride, global element *partials,
                      long partials_offset) {
    local scalar terms[GROUP], near_sums[GROUP * ROOM];
    local int places[GROUP + GROUP / 32], near_columns[GROUP * ROOM], most_steps;
    // For each bucket of places, the work-items whose terms fall in it. A large team has a bit for a few of
    // them. The steps take the two tables in turn.
    local uint holders[2][GROUP];
    const team whole = {GROUP_BITS, partials ? LISTED(giant) : -1},
               t = partials ? whole : find_team(lists, lists_offset);
    const int item = get_local_id(0), lanes = 1 << t.bits, leader = item & -lanes, lane = item - leader,
              row = max(t.row, 0), piece = partials ? get_group_id(0) : 0, start = c_starts[row],
              length = t.row < 0 ? 0 : c_starts[row + 1] - start, bits_shared = max(t.bits - 5, 0);
    int has_missed = 0, shift = 0;
    while ((length - 1) >> shift >= CLMI_SUMS_PER_LANE * lanes)
        shift++;
    const int near = ((length - 1) >> shift) + 1;
    walk w = WALK(row);
    const long count = t.row < 0 ? 0 : w.last - w.term;
    w.last = w.term + (partials ? count * (piece + 1) / pieces : count);
    w.term += partials ? count * piece / pieces : 0;
    global element *sums = partials ? partials + partials_offset + (long)piece * stride : c_values + start;
    for (int i = lane; i < near; i += lanes) {
        near_columns[leader * ROOM + i] = c_columns[start + (i << shift)];
        near_sums[leader * ROOM + i] = ZERO;
    }
    for (long i = lane; shift && i < length; i += lanes)
        sums[i] = ZERO;
    holders[0][item] = 0;
    if (item == 0)
        most_steps = 0;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (item == leader)
        atomic_max(&most_steps, (int)((w.last - w.term + lanes - 1) >> t.bits));
    barrier(CLK_LOCAL_MEM_FENCE);
    scalar own_terms[RUN] = {ZERO};
    int own_places[RUN];
    EACH (i, RUN)
        own_places[i] = -1;
    for (int step = 0, steps = most_steps; step < steps; step++) {
        EACH (i, RUN - 1) {
            own_terms[i] = own_terms[i + 1];
            own_places[i] = own_places[i + 1];
        }
        own_places[RUN - 1] = -1;
        if (step % RUN == 0 && TAKE_RUN(w, lane, t.bits)) {
            int columns[RUN];
            EACH (i, RUN) {
                columns[i] = B_COLUMN(w.b_entries[i]);
                own_terms[i] = scaled(VALUE(w.a_entries[i]), B_VALUE(w.b_entries[i]));
                own_places[i] = 0;
            }
            // Each search finds the last column that is not beyond its own, or else the first.
            for (int left = near; left > 1; left -= left / 2)
                EACH (i, RUN)
                    own_places[i] +=
                        near_columns[leader * ROOM + own_places[i] + left / 2] <= columns[i] ? left / 2 : 0;
            EACH (i, RUN)
                own_places[i] <<= shift;
            for (int gap = (1 << shift) / 2; gap > 0; gap /= 2)
                EACH (i, RUN) {
                    const int further = own_places[i] + min(gap, length - 1 - own_places[i]);
                    own_places[i] = c_columns[start + further] <= columns[i] ? further : own_places[i];
                }
            EACH (i, RUN) {
                const int found =
                    shift ? c_columns[start + own_places[i]] : near_columns[leader * ROOM + own_places[i]];
                has_missed |= length == 0 || found != columns[i];
                own_places[i] = length == 0 || i >= w.count ? -1 : own_places[i];
            }
        }
        const int place = own_places[0];
        const scalar far_sum = shift && place >= 0 ? sums[place] : ZERO;
        terms[item] = own_terms[0];
        places[item] = place;
        local uint *bucket = &holders[step & 1][leader + (place & (lanes - 1))];
        if (place >= 0)
            atomic_or(bucket, 1u << (lane >> bits_shared));
        holders[~step & 1][item] = 0;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        scalar sum = ZERO;
        int earliest = GROUP;
        for (uint left = place >= 0 ? *bucket : 0; left && earliest >= item; left &= left - 1) {
            const int from = leader + (lowest_bit(left) << bits_shared);
            // All of the bit's work-items are compared at once.
            uint same = places[from] == place;
            if (bits_shared) {
                EACH (i, GROUP / 32 - 1)
                    same |= (uint)(places[from + i + 1] == place) << (i + 1);
                same &= (1 << (1 << bits_shared)) - 1;
            }
            NO_UNROLL
            for (; same; same &= same - 1) {
                earliest = min(earliest, from + lowest_bit(same));
                sum += terms[from + lowest_bit(same)];
            }
        }
        if (earliest == item && shift)
            sums[place] = far_sum + sum;
        else if (earliest == item)
            near_sums[leader * ROOM + place] += sum;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
    for (int i = lane; !shift && i < length; i += lanes)
        sums[i] = near_sums[leader * ROOM + i];
    if (has_missed)
        atomic_or(&TALLY->has_missed, 1);
}

// Adds up a giant's partial rows.
KERNEL void sum_pieces(FACTORS, int conjugated, int giant, int pieces, int stride, global element *partials,
                       long partials_offset) {
    const int start = c_starts[LISTED(giant)], length = c_starts[LISTED(giant) + 1] - start;
    FOR_EACH (place, length) {
        scalar sum = ZERO;
        for (long k = partials_offset + place; k < partials_offset + (long)pieces * stride; k += stride)
            sum += partials[k];
        c_values[start + place] = sum;
    }
}
