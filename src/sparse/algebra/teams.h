/* The product of two sparse matrices on a GPU, where each row gets a team that suits its work. */

#ifndef CLMI_SPARSE_ALGEBRA_TEAMS_H
#define CLMI_SPARSE_ALGEBRA_TEAMS_H

#include "../../core/core.h"
#include "../products/products.h"
#include "multiplication.h"

/* Teams have a power of two of work-items, and so do all the groups that mark a giant together. */
enum { CLMI_TEAMS_GROUP = 1 << (CLMI_LONG_BIN - 1), CLMI_GIANT_MARKERS = 256 };

/* The bitmaps and the giants' partial rows each take at most this much, unless one alone needs more. */
enum { CLMI_SPARE_BYTES = 1 << 28 };

static const clmi_kernel *clmi_pattern_kernel(clm_handle h, const char *entry) {
    return clmi_algebra_kernel(h, &clmi_sparse_algebra_pattern_cl, entry, CLM_FLOAT, CLMI_TEAMS_GROUP,
                               (4 << CLMI_SLOT_BITS) + 16);
}

/* Sorts the rows into bins for a pass of that kernel, and returns how many groups their teams fill. A small
   product gets larger teams, to fill the device. There are fewer than 128 giants. Blocks. */
static clm_int clmi_bin_rows(clm_handle h, clmi_multiplication *p, int pass, const clmi_kernel *kernel) {
    const clmi_kernel *binner = clmi_pattern_kernel(h, "bin_rows");
    if (!binner || !kernel)
        return 0;
    const clm_int terms_per_lane = clmi_max(8, clmi_min(p->terms / 2048 / h->device.compute_units, 64));
    clm_int groups = 0;
    int most_bits = 0;
    while (2 << most_bits <= kernel->group)
        most_bits++;
    clmi_clear_array(h, CLM_INT32, CLMI_TALLY_WORDS, p->lists);
    for (int is_second = 0; is_second < 2; is_second++) {
        const clmi_arg args[] = {
            clmi_arg_int(pass), clmi_arg_int(most_bits), clmi_arg_int((int)terms_per_lane),
            clmi_arg_long(clmi_max(p->terms / 128, 256 * (clm_int)binner->group)), clmi_arg_int(is_second)};
        clmi_launch_factors(h, binner, clmi_covering_groups(h, binner, p->c.rows), p, args, CLMI_COUNT(args));
    }
    clmi_read_tally(h, p);
    for (int bits = 0; bits <= most_bits; bits++)
        groups += clmi_ceil_div(p->tally.counts[bits], kernel->group >> bits);
    return groups;
}

/* How many groups get a part of the spare memory each. */
static clm_int clmi_spare_groups(clm_handle h, clm_int wanted, clm_int bytes_each) {
    const clm_int room = clmi_min(CLMI_SPARE_BYTES, h->settings.scratch_limit / 4);
    return clmi_max(1, clmi_min(clmi_min(wanted, 7 * (clm_int)h->device.compute_units), room / bytes_each));
}

static void clmi_launch_marking(clm_handle h, const clmi_multiplication *p, clm_int groups, int first,
                                int end, int tasks, clmi_vector bitmaps) {
    const clmi_arg args[] = {clmi_arg_int(first), clmi_arg_int(end), clmi_arg_int(tasks),
                             clmi_arg_int((int)p->rules.most_entries), CLMI_ARRAY_ARGS(bitmaps)};
    clmi_launch_factors(h, clmi_pattern_kernel(h, "mark_columns"), groups, p, args, CLMI_COUNT(args));
}

/* Says whether the rules allow the pattern. Blocks. */
static int clmi_find_pattern(clm_handle h, clmi_multiplication *p) {
    const clmi_kernel *counter = clmi_pattern_kernel(h, "count_columns");
    if (!counter)
        return 0;
    /* A count that outgrew its table must not pass for a true one in a larger table. */
    clmi_recipe listing = counter->recipe;
    listing.entry = "list_columns";
    listing.group = counter->group;
    const clmi_kernel *lister = clmi_get_kernel(h, &listing);
    clmi_launch_factors(h, counter, clmi_bin_rows(h, p, CLMI_COUNT_ENTRIES, counter), p, NULL, 0);
    const clm_int groups = clmi_bin_rows(h, p, CLMI_LIST_COLUMNS, lister),
                  words = 33 * (p->c.cols / 1024 + 1);
    const int giants = p->tally.counts[CLMI_GIANT_BIN], long_rows = p->tally.counts[CLMI_LONG_BIN];
    /* With more groups, the tally of entries could overflow before they all see that it is too large. */
    const clm_int markers = clmi_spare_groups(h, clmi_min(long_rows, 1000), 4 * words),
                  all_words = giants || long_rows ? markers * words : 0;
    const clmi_vector bitmaps = clmi_workspace_take(h, &p->space, CLM_INT32, all_words);
    /* If each row has a bitmap of its own, the second pass finds the marks still there. */
    const int keeps_marks = !giants && markers >= long_rows;
    clmi_clear_array(h, CLM_INT32, all_words, bitmaps);
    for (int pass = CLMI_COUNT_ENTRIES; pass <= CLMI_LIST_COLUMNS; pass++) {
        if (pass == CLMI_LIST_COLUMNS && !clmi_place_entries(h, p))
            return 0;
        for (int giant = 0; giant < giants; giant++) {
            clmi_launch_marking(h, p, CLMI_GIANT_MARKERS, giant, giant + 1, CLMI_MARKS, bitmaps);
            clmi_launch_marking(h, p, 1, giant, giant + 1, CLMI_COLLECTS | CLMI_CLEARS, bitmaps);
        }
        const int tasks = !keeps_marks                 ? CLMI_MARKS | CLMI_CLEARS
                          : pass == CLMI_COUNT_ENTRIES ? CLMI_MARKS
                                                       : 0;
        if (long_rows)
            clmi_launch_marking(h, p, markers, giants, giants + long_rows, CLMI_COLLECTS | tasks, bitmaps);
    }
    clmi_launch_factors(h, lister, groups, p, NULL, 0);
    return 1;
}

static const clmi_kernel *clmi_values_kernel(clm_handle h, const char *entry, clm_type type) {
    return clmi_algebra_kernel(h, &clmi_sparse_algebra_values_cl, entry, type, CLMI_TEAMS_GROUP,
                               (CLMI_SUMS_PER_LANE + 2) * (clmi_size_of(type) + 4) + 12);
}

/* Blocks. */
static void clmi_sum_values(clm_handle h, clmi_multiplication *p) {
    const clm_type type = p->c.type;
    const clmi_kernel *kernel = clmi_values_kernel(h, "sum_terms", type);
    const clm_int groups = clmi_bin_rows(h, p, CLMI_SUM_VALUES, kernel),
                  stride = clmi_max(1, clmi_min(p->c.cols, p->c.nnz));
    const int giants = p->tally.counts[CLMI_GIANT_BIN];
    const clm_int pieces = clmi_spare_groups(h, 256, stride * clmi_size_of(type)),
                  count = giants ? pieces * stride : 0;
    const clmi_vector partials = clmi_workspace_take(h, &p->space, type, count);
    /* A row without terms gets no team. */
    if (p->rules.pattern)
        clmi_clear_array(h, type, p->c.nnz, p->c.values);
    for (int giant = -1; giant < giants; giant++) {
        const clmi_arg args[] = {clmi_arg_int(p->conjugated),
                                 clmi_arg_int(giant),
                                 clmi_arg_int(giant < 0 ? 1 : (int)pieces),
                                 clmi_arg_int((int)stride),
                                 clmi_arg_buffer(giant < 0 ? NULL : partials.buffer),
                                 clmi_arg_long(partials.offset)};
        const clmi_kernel *adder = giant < 0 ? NULL : clmi_values_kernel(h, "sum_pieces", type);
        clmi_launch_factors(h, kernel, giant < 0 ? groups : pieces, p, args, CLMI_COUNT(args));
        if (adder)
            clmi_launch_factors(h, adder, clmi_covering_groups(h, adder, stride), p, args, CLMI_COUNT(args));
    }
    clmi_finish_with(h, kernel);
    if (p->rules.pattern)
        clmi_read_tally(h, p);
}

static int clmi_multiply_by_teams(clm_handle h, clmi_multiplication *p) {
    p->before = clmi_workspace_take(h, &p->space, CLM_INT64, p->a->nnz + 1);
    p->lists = clmi_workspace_take(h, &p->space, CLM_INT32, CLMI_TALLY_WORDS + p->c.rows);
    if (clmi_count_terms(h, p) && (p->rules.pattern || clmi_find_pattern(h, p)))
        clmi_sum_values(h, p);
    return 1;
}

#endif
