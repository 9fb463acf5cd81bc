// dot, asum, nrm2 and iamax. A work-group reduces `span` neighbouring elements: each work-item strides over
// them in packs, and a tree in local memory joins the work-items. A lone group writes the result. Several
// write one summary each, and a second launch of one group joins those. No order depends on timing.

#include "../../core/program/packs.cl"

enum { DOT, DOT_OF_FLOATS, ASUM, NRM2, IAMAX };

// nrm2 keeps three sums of squares, after Blue: large and small values are scaled into range first. These
// limits leave room for 2^47 terms.
#if IS_DOUBLE
#define LARGE 0x1p400
#define SMALL 0x1p-400
#define GROW 0x1p600
#define SHRINK 0x1p-600
#else
#define LARGE 0x1p40f
#define SMALL 0x1p-48f
#define GROW 0x1p88f
#define SHRINK 0x1p-88f
#endif

// dot: the real and imaginary parts. asum: a. nrm2: medium, large and small. iamax: a, found at `index`.
typedef struct {
    real a, b, c;
    long index;
} summary;

// The same for each lane of a work-item's packs.
typedef struct {
    pack a, b, c;
    pack_mask step;
} lane_summary;

#define at_most_large(x) fmin(x, (real)LARGE)
#define at_most_small(x) fmin(x, (real)SMALL)

INLINE void absorb(int kind, lane_summary *lanes, pack x, pack y, bool conjugates, int step) {
    const pack size = ON_PACK(pack, fabs, x), none = 0;
    if (kind == DOT) {
        lanes->a = pack_multiply_add(pack_conjugate_if(conjugates, x), y, lanes->a);
    } else if (kind == ASUM) {
        lanes->a += size;
    } else if (kind == NRM2) {
        // A compiler may square a value before it discards it, so none can overflow. It would see through
        // min. NaN counts as large.
        const pack_mask is_large = !(size <= LARGE), is_small = size < SMALL;
        const pack medium = (is_large | is_small) ? none : ON_PACK(pack, at_most_large, size);
        const pack large = is_large ? size * SHRINK : none,
                   small = is_small ? ON_PACK(pack, at_most_small, size) * GROW : none;
        lanes->a = medium * medium + lanes->a;
        lanes->b = large * large + lanes->b;
        lanes->c = small * small + lanes->c;
    } else {
        const pack magnitude = IS_COMPLEX ? size + ON_PACK(pack, fabs, times_i(x)) : size;
        const pack_mask is_larger = magnitude > lanes->a;
        lanes->a = is_larger ? magnitude : lanes->a;
        lanes->step = is_larger ? (pack_mask)(step) : lanes->step;
    }
}

// `step` packs have been absorbed. Every device banks its sums here, where that costs next to nothing.
INLINE void bank_if_due(int kind, lane_summary *totals, lane_summary *lanes, int step) {
    if (IS_DOUBLE || kind == IAMAX || (step & (RUN_LENGTH - 1)) != 0)
        return;
    BANK_PACK(totals->a, lanes->a);
    if (kind == NRM2) {
        BANK_PACK(totals->b, lanes->b);
        BANK_PACK(totals->c, lanes->c);
    }
}

INLINE summary join(int kind, summary left, summary right) {
    if (kind == IAMAX)
        return right.a > left.a || (right.a == left.a && right.index < left.index) ? right : left;
    const summary sum = {left.a + right.a, left.b + right.b, left.c + right.c, 0};
    return sum;
}

INLINE real sum_of_reals(pack x) {
    const scalar sum = sum_of_lanes(x);
    return real_part(sum) + imag_part(sum);
}

// `first` is the index of the work-item's first element.
INLINE summary join_lanes(int kind, const lane_summary *lanes, long first) {
    summary total = {0, 0, 0, 0};
    if (kind == DOT) {
        const scalar sum = sum_of_lanes(lanes->a);
        total.a = real_part(sum);
        total.b = imag_part(sum);
    } else if (kind == IAMAX) {
        pack_lanes largest;
        union {
            pack_mask whole;
            mask_lane lanes[PACK][IS_COMPLEX ? 2 : 1];
        } steps;
        largest.whole = lanes->a;
        steps.whole = lanes->step;
        UNROLL_ON_GPU
        for (int lane = 0; lane < PACK; lane++) {
            const long index = first + (long)steps.lanes[lane][0] * GROUP * PACK + lane;
            const summary found = {real_part(largest.lanes[lane]), 0, 0, index};
            total = join(kind, total, found);
        }
    } else {
        total.a = sum_of_reals(lanes->a);
        total.b = sum_of_reals(lanes->b);
        total.c = sum_of_reals(lanes->c);
    }
    return total;
}

INLINE summary scan(int kind, long start, long end, VECTOR(x), VECTOR(y), bool conjugates) {
    const long first = start + get_local_id(0) * PACK, hop = GROUP * PACK;
    const bool has_y = kind == DOT;
    lane_summary lanes = {(pack)(0), (pack)(0), (pack)(0), (pack_mask)(0)}, totals = lanes;
    long i = first;
    int step = 0;
    if (can_move_whole(x + x_offset, x_stride) && (!has_y || can_move_whole(y + y_offset, y_stride)))
        for (; i + (BATCH - 1) * hop + PACK <= end; i += BATCH * hop) {
            pack xs[BATCH], ys[BATCH];
            EACH (k, BATCH) {
                xs[k] = load_whole(x + x_offset + i + k * hop);
                ys[k] = has_y ? load_whole(y + y_offset + i + k * hop) : xs[k];
            }
            EACH (k, BATCH)
                absorb(kind, &lanes, xs[k], ys[k], conjugates, step++);
            bank_if_due(kind, &totals, &lanes, step);
        }
    for (; i < end; i += hop) {
        const pack from_x = load_lanes(&VECTOR_AT(x, i), x_stride, 0, lane_bound(end - i));
        const pack from_y = has_y ? load_lanes(&VECTOR_AT(y, i), y_stride, 0, lane_bound(end - i)) : from_x;
        absorb(kind, &lanes, from_x, from_y, conjugates, step++);
        bank_if_due(kind, &totals, &lanes, step);
    }
    lanes.a += totals.a;
    lanes.b += totals.b;
    lanes.c += totals.c;
    return join_lanes(kind, &lanes, first);
}

INLINE summary scan_floats(long start, long end, VECTOR(x), VECTOR(y)) {
    global const float *x_floats = (global const float *)x + x_offset;
    global const float *y_floats = (global const float *)y + y_offset;
    summary total = {0, 0, 0, 0};
    for (long i = start + get_local_id(0); i < end; i += GROUP)
        total.a += (real)x_floats[i * x_stride] * y_floats[i * y_stride];
    return total;
}

// A device's sqrt may be several units off. One Newton step makes the norm of (3, 4) exactly 5.
INLINE real square_root(real x) {
    const real root = sqrt(x);
    return root > 0 && isfinite(root) ? root + fma(-root, root, x) / (2 * one_if_zero(root)) : root;
}

// NaN is among the large values.
INLINE real norm_of(summary total) {
    const bool has_large = total.b != 0, has_medium = total.a != 0;
    const real leading = has_large ? total.b : has_medium ? total.a : total.c;
    const real trailing = has_large ? total.a : has_medium ? total.c : 0;
    return square_root(leading + trailing * SHRINK * SHRINK) * (has_large ? GROW : has_medium ? 1 : SHRINK);
}

// `option` conjugates x in a dot, and rounds a dot of floats to a float. `bias` is added to the latter.
// With a summary_count, the launch joins that many summaries and reads no vector.
#define PARAMETERS                                                                                           \
    long n, long span, VECTOR(x), VECTOR(y), int option, real bias, global real *result, long result_offset, \
        global long *scratch, long scratch_offset, int summary_count
#define ARGUMENTS                                                                                            \
    n, span, x, x_offset, x_stride, y, y_offset, y_stride, option, bias, result, result_offset, scratch,     \
        scratch_offset, summary_count

INLINE void write_result(int kind, summary total, PARAMETERS) {
    if (kind == IAMAX) {
        // The reference never leaves a NaN in first place, and never moves to a later one.
        ((global long *)result)[result_offset] = n > 0 && isnan(abs1(x[x_offset])) ? 0 : total.index;
    } else if (kind == DOT && IS_COMPLEX) {
        vstore2((real2)(total.a, total.b), 0, result + 2 * result_offset);
    } else if (kind == DOT_OF_FLOATS && option) {
        ((global float *)result)[result_offset] = (float)(total.a + bias);
    } else {
        result[result_offset] = kind == NRM2 ? norm_of(total) : total.a;
    }
}

INLINE void reduce(int kind, local summary *tree, PARAMETERS) {
    global summary *summaries = (global summary *)(scratch + scratch_offset);
    const int item = get_local_id(0);
    const long start = get_group_id(0) * span, end = min(n, start + span);
    summary total = {0, 0, 0, 0};
    if (summary_count)
        for (int i = item; i < summary_count; i += GROUP)
            total = join(kind, total, summaries[i]);
    else if (kind == DOT_OF_FLOATS)
        total = scan_floats(start, end, x, x_offset, x_stride, y, y_offset, y_stride);
    else
        total = scan(kind, start, end, x, x_offset, x_stride, y, y_offset, y_stride, option);

    tree[item] = total;
    // The fence is global too, since the result may lie in x or y.
    for (int distance = GROUP / 2; distance > 0; distance /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (item < distance)
            tree[item] = join(kind, tree[item], tree[item + distance]);
    }
    if (item == 0 && get_num_groups(0) > 1)
        summaries[get_group_id(0)] = tree[0];
    else if (item == 0)
        write_result(kind, tree[0], ARGUMENTS);
}

KERNEL void dot_product(PARAMETERS) {
    local summary tree[GROUP];
    reduce(DOT, tree, ARGUMENTS);
}

KERNEL void asum(PARAMETERS) {
    local summary tree[GROUP];
    reduce(ASUM, tree, ARGUMENTS);
}

KERNEL void nrm2(PARAMETERS) {
    local summary tree[GROUP];
    reduce(NRM2, tree, ARGUMENTS);
}

KERNEL void iamax(PARAMETERS) {
    local summary tree[GROUP];
    reduce(IAMAX, tree, ARGUMENTS);
}

#if TYPE == TYPE_DOUBLE
KERNEL void dot_of_floats(PARAMETERS) {
    local summary tree[GROUP];
    reduce(DOT_OF_FLOATS, tree, ARGUMENTS);
}
#endif
