// The values of C = A B on a GPU, once its pattern is known. A row's team takes one term for each work-item
// at a time. Of the terms that meet in one entry, the first gathers the others in order. So no addition is
// atomic, and the bits repeat.
//
// The row's columns and sums lie in local memory. A longer row keeps only every 2^shift-th column there, to
// begin its searches.

#include "terms.cl"

// The last of `length` sorted columns that is not beyond `column`, or else the first.
#define FIND(place, columns, length, column)                                                                 \
    for (int left = length; left > 1; left -= left / 2)                                                      \
    place += (columns)[place + left / 2] <= column ? left / 2 : 0

// One more for each work-item spreads the teams over the banks.
#define ROOM (CLMI_SUMS_PER_LANE + 1)

// With `partials`, all groups share the listed row `giant`, and each adds its run of the terms to a row of
// its own there.
KERNEL void sum_terms(FACTORS, int conjugated, int giant, int pieces, int stride, global element *partials,
                      long partials_offset) {
    local scalar terms[GROUP], near_sums[GROUP * ROOM];
    local int places[GROUP], near_columns[GROUP * ROOM], most_steps;
    // For each bucket of places, the work-items whose terms fall in it. A large team has a bit for a few of
    // them. The steps take the two tables in turn.
    local uint holders[2][GROUP];
    const team whole = {GROUP_BITS, partials ? LISTED(giant) : -1},
               t = partials ? whole : find_team(lists, lists_offset);
    const int item = get_local_id(0), lanes = 1 << t.bits, leader = item & -lanes, lane = item - leader,
              row = max(t.row, 0), piece = partials ? get_group_id(0) : 0, end = A_START(row + 1),
              start = c_starts[row], length = t.row < 0 ? 0 : c_starts[row + 1] - start,
              bits_shared = max(t.bits - 5, 0);
    int entry = A_START(row), has_missed = 0, shift = 0;
    while ((length - 1) >> shift >= CLMI_SUMS_PER_LANE * lanes)
        shift++;
    const int near = ((length - 1) >> shift) + 1;
    const long count = t.row < 0 ? 0 : BEFORE(end) - BEFORE(entry),
               first = BEFORE(entry) + (partials ? count * piece / pieces : 0),
               last = BEFORE(entry) + (partials ? count * (piece + 1) / pieces : count);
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
        atomic_max(&most_steps, (int)((last - first + lanes - 1) >> t.bits));
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 0, steps = most_steps; step < steps; step++) {
        const long term = first + ((long)step << t.bits) + lane;
        int place = -1;
        if (term < last) {
            const int b_entry = LOCATE(term, entry, end), column = B_COLUMN(b_entry);
            terms[item] = scaled(VALUE(entry), B_VALUE(b_entry));
            place = 0;
            FIND(place, near_columns + leader * ROOM, near, column);
            place <<= shift;
            FIND(place, c_columns + start, min(1 << shift, length - place), column);
            if (length == 0 ||
                (shift ? c_columns[start + place] : near_columns[leader * ROOM + place]) != column)
                place = -1, has_missed = 1;
        }
        places[item] = place;
        local uint *bucket = &holders[step & 1][leader + (place & (lanes - 1))];
        if (place >= 0)
            atomic_or(bucket, 1u << (lane >> bits_shared));
        holders[~step & 1][item] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        scalar sum = ZERO;
        int earliest = GROUP;
        for (uint left = place >= 0 ? *bucket : 0; left && earliest >= item; left &= left - 1) {
            const int from = leader + (lowest_bit(left) << bits_shared);
            NO_UNROLL
            for (int other = from; other < from + (1 << bits_shared); other++)
                if (places[other] == place) {
                    earliest = min(earliest, other);
                    sum += terms[other];
                }
        }
        if (earliest == item && shift)
            sums[place] += sum;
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
