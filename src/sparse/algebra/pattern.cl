// The pattern of C = A B on a GPU. Rows are sorted into bins by their work, and each gets a team of
// work-items with a hash table in local memory (Nagasaka, Nukada and Matsuoka, 2017). A row that outgrows the
// largest table gets a bitmap instead. Both run twice: without c_columns they count each row's entries into
// c_starts, and with it they list the columns in order.

#include "group_scan.cl"
#include "terms.cl"

// The first launch counts each bin's rows, and the second lists them. The order within a bin varies, and has
// no effect on C. A row without terms is in no bin.
KERNEL void bin_rows(FACTORS, int pass, int most_bits, int terms_per_lane, long giant_terms, int is_second) {
    local int counts[CLMI_BINS];
    const int item = get_local_id(0);
    for (long tile = get_group_id(0) * GROUP; tile < rows; tile += get_global_size(0)) {
        const long row = tile + item,
                   terms = row < rows ? BEFORE(A_START(row + 1)) - BEFORE(A_START(row)) : 0;
        const int keys = pass == CLMI_COUNT_ENTRIES || !terms ? (int)min(terms, (long)b_cols)
                         : pass == CLMI_LIST_COLUMNS          ? c_starts[row]
                                                              : c_starts[row + 1] - c_starts[row];
        // Keys collide less in a table that is half empty, but a sort would pay for the vacant slots.
        const int room = pass == CLMI_SUM_VALUES     ? CLMI_SUMS_PER_LANE
                         : pass == CLMI_LIST_COLUMNS ? CLMI_KEYS_PER_LANE
                                                     : CLMI_KEYS_PER_LANE / 2;
        int bin = pass == CLMI_SUM_VALUES ? min(2, most_bits) : 0;
        while (bin < most_bits && (keys > room << bin || terms > terms_per_lane << bin))
            bin++;
        if (pass == CLMI_LIST_COLUMNS && keys > CLMI_KEYS_PER_LANE << bin)
            bin = CLMI_LONG_BIN;
        if (terms > giant_terms)
            bin = CLMI_GIANT_BIN;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int b = item; b < CLMI_BINS; b += GROUP)
            counts[b] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        const int place = terms ? atomic_inc(&counts[bin]) : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int b = item; b < CLMI_BINS; b += GROUP) {
            if (counts[b] > 0)
                counts[b] = atomic_add(is_second ? &TALLY->placed[b] : &TALLY->counts[b], counts[b]);
            for (int later = b + 1; is_second && later < CLMI_BINS; later++)
                counts[b] += TALLY->counts[later];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (is_second && terms)
            LISTED(counts[bin] + place) = row;
    }
}

#define OWN_SLOTS (1 << CLMI_SLOT_BITS)
#define SLOTS (GROUP * OWN_SLOTS)
#define VACANT INT_MAX

// One stage of Batcher's bitonic sort, in which each key meets the one whose place differs by `flips`.
INLINE void order_pairs(int *own, int flips) {
    EACH (i, OWN_SLOTS)
        if (i < (i ^ flips)) {
            const int first = own[i], second = own[i ^ flips];
            // Intel's compiler for CPUs crashes on min and max here.
            own[i] = first < second ? first : second;
            own[i ^ flips] = first < second ? second : first;
        }
}

// Says whether the column is now in the table. Steps of 1, 2, 3... reach every slot, and make no clusters.
INLINE bool try_slot(local int *table, int bits, int column, uint step, int *added) {
    const uint slot = (column * 0x9e3779b1u >> (32 - bits)) + step * (step + 1) / 2;
    const int old = atomic_cmpxchg(&table[slot & ((1 << bits) - 1)], VACANT, column);
    *added += old == VACANT;
    return old == VACANT || old == column;
}

// A count above the table's capacity means only that the row is long.
INLINE void hash_columns(FACTORS, local int *keys, local int *filled, local int *starts) {
    const team t = find_team(lists, lists_offset);
    const int item = get_local_id(0), lanes = 1 << t.bits, lane = item & (lanes - 1), index = item >> t.bits,
              table_bits = t.bits + CLMI_SLOT_BITS, mask = (1 << table_bits) - 1, table = index << table_bits;
    for (int i = item; i < SLOTS; i += GROUP)
        keys[i] = VACANT;
    filled[item] = 0;
    if (lane == 0)
        starts[index] = c_columns ? c_starts[max(t.row, 0)] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    walk w = WALK(max(t.row, 0));
    const bool may_overflow =
        !c_columns && t.bits == GROUP_BITS && w.last - w.term > CLMI_KEYS_PER_LANE * GROUP;
    int count = 0, uncounted = 0;
    while (t.row >= 0 && count <= CLMI_KEYS_PER_LANE * GROUP && TAKE_RUN(w, lane, t.bits)) {
        int columns[RUN];
        uint waiting = 0;
        EACH (i, RUN)
            columns[i] = B_COLUMN(w.b_entries[i]);
        EACH (i, RUN)
            if (i < w.count)
                waiting |= !try_slot(keys + table, table_bits, columns[i], 0, &uncounted) << i;
        // One loop serves all that collided, so that a work-item need not wait for each of its neighbours'.
        for (int step = 1;; step++) {
            if (may_overflow) {
                count = atomic_add(&filled[index], uncounted) + uncounted;
                uncounted = 0;
            }
            if (!waiting || count > CLMI_KEYS_PER_LANE * GROUP)
                break;
            int column = 0;
            EACH (i, RUN)
                column = waiting >> i & 1 ? columns[i] : column;
            if (try_slot(keys + table, table_bits, column, step, &uncounted)) {
                waiting ^= 1u << (31 - clz(waiting));
                step = 0;
            }
        }
    }
    atomic_add(&filled[index], uncounted);
    barrier(CLK_LOCAL_MEM_FENCE);

    // The sort leaves a table's vacant slots at its end. A work-item holds a run of keys in its registers, so
    // only the stages with wide gaps pass through local memory.
    int own[OWN_SLOTS];
    if (c_columns) {
        EACH (i, OWN_SLOTS)
            own[i] = keys[table + ((i + index) % OWN_SLOTS << t.bits) + lane];
        EACH (run, CLMI_SLOT_BITS)
            EACH (stage, run + 1)
                order_pairs(own, stage ? 1 << (run - stage) : (2 << run) - 1);
    }
    for (int run = 1; run < (c_columns ? lanes : 0); run *= 2) {
        for (int gap = run; gap > 0; gap /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            EACH (i, OWN_SLOTS)
                keys[i * GROUP + item] = own[i];
            barrier(CLK_LOCAL_MEM_FENCE);
            const int first = gap == run ? SLOTS - GROUP + (item ^ (2 * run - 1)) : item ^ gap,
                      step = gap == run ? -GROUP : GROUP;
            EACH (i, OWN_SLOTS)
                own[i] =
                    item & gap ? max(own[i], keys[first + i * step]) : min(own[i], keys[first + i * step]);
        }
        EACH (narrow, CLMI_SLOT_BITS)
            order_pairs(own, OWN_SLOTS / 2 >> narrow);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    // Each run is turned, which spreads the work-items over the banks.
    if (c_columns)
        EACH (i, OWN_SLOTS)
            keys[item * OWN_SLOTS + (i ^ item / 2 % OWN_SLOTS)] = own[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!c_columns && t.row >= 0 && lane == 0)
        c_starts[t.row] = filled[index];
    for (uint i = item; c_columns && i < SLOTS; i += GROUP) {
        const int key = keys[i ^ i / OWN_SLOTS / 2 % OWN_SLOTS];
        if (key != VACANT)
            c_columns[starts[i >> table_bits] + (i & mask)] = key;
    }
}

// Without the sort, this needs fewer registers.
KERNEL void count_columns(FACTORS) {
    local int keys[SLOTS], filled[GROUP], starts[GROUP];
    hash_columns(PASS_OPERANDS, c_starts, 0, 0, keys, filled, starts);
}

KERNEL void list_columns(FACTORS) {
    local int keys[SLOTS], filled[GROUP], starts[GROUP];
    hash_columns(PASS_OPERANDS, c_starts, c_columns, 0, keys, filled, starts);
}

// Takes the listed rows from `first` to `end`, each group with a bitmap of its own. A launch that only marks
// gives one row and one bitmap to all groups. A bitmap begins with `summaries` words, whose bits tell which
// of the others are in use, so that collecting need not look at every column.
KERNEL void mark_columns(FACTORS, int first, int end, int tasks, int most_entries, global uint *bitmaps,
                         long bitmaps_offset) {
    local long space[SCAN_SPACE];
    local int is_too_large;
    const int item = get_local_id(0), summaries = b_cols / 1024 + 1, is_shared = tasks == CLMI_MARKS,
              group = is_shared ? 0 : get_group_id(0),
              bits = is_shared ? 31 - clz((int)get_global_size(0)) : GROUP_BITS,
              own_first = is_shared ? 0 : (long)summaries * item / GROUP,
              own_end = is_shared ? 0 : (long)summaries * (item + 1) / GROUP;
    global uint *summary = bitmaps + bitmaps_offset + 33L * summaries * group, *words = summary + summaries;
    for (long index = first + group; index < end; index = is_too_large ? end : index + get_num_groups(0)) {
        const int row = LISTED(index);
        walk w = WALK(row);
        while (tasks & CLMI_MARKS && TAKE_RUN(w, is_shared ? get_global_id(0) : item, bits)) {
            uint marked[RUN], old[RUN];
            EACH (i, RUN)
                marked[i] = B_COLUMN(w.b_entries[i]);
            EACH (i, RUN)
                old[i] = atomic_or(&words[marked[i] / 32], 1u << marked[i] % 32);
            // The summaries are few, and would be fought over if every term came to them.
            EACH (i, RUN)
                if (!old[i])
                    atomic_or(&summary[marked[i] / 1024], 1u << marked[i] / 32 % 32);
        }
        int count = 0;
        barrier(CLK_GLOBAL_MEM_FENCE);
        for (int s = own_first; s < own_end; s++)
            for (uint used = summary[s]; used; used &= used - 1)
                count += popcount(words[32 * s + lowest_bit(used)]);
        long total, place = sum_before(space, count, &total) + (c_columns ? c_starts[row] : 0);
        for (int s = own_first; s < own_end && (c_columns || tasks & CLMI_CLEARS); s++) {
            for (uint used = summary[s]; used; used &= used - 1) {
                const int w = 32 * s + lowest_bit(used);
                for (uint word = c_columns ? words[w] : 0; word; word &= word - 1)
                    c_columns[place++] = 32 * w + lowest_bit(word);
                if (tasks & CLMI_CLEARS)
                    words[w] = 0;
            }
            if (tasks & CLMI_CLEARS)
                summary[s] = 0;
        }
        const bool counts = !c_columns && !is_shared;
        if (item == 0 && counts)
            c_starts[row] = total;
        if (item == 0)
            is_too_large = counts && atomic_add(&TALLY->thousands, (int)(total / 1024)) > most_entries / 1024;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
}
