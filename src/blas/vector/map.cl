// The routines that work on two vectors element by element. A work-group owns GROUP * PACKS_PER_ITEM
// neighbouring packs, and neighbouring work-items take neighbouring packs. Where packs cannot move
// whole, they take neighbouring elements, so a pack's elements lie GROUP apart.

#include "../../core/program/packs.cl"

// A CPU fetches faster from a few places at once than from one, and if asked a few packs ahead.
#define STREAMS (WIDE_PACKS ? 4 : 1)
#define AHEAD (4 * PACK)

enum { SWAP, AXPBY, ROTATE };

typedef struct {
    int kind;
    bool reads_x, reads_y;
    scalar alpha, beta;
    real4 rotation; // by columns
} operation;

INLINE pack axpby_of(operation op, pack x, pack y) {
    if (!op.reads_x)
        return pack_scaled(op.beta, y);
    if (!op.reads_y)
        return is_one(op.alpha) ? x : pack_scaled(op.alpha, x);
    return pack_scale_add(op.alpha, x, pack_scaled(op.beta, y));
}

INLINE void apply(operation op, pack *x, pack *y) {
    const pack old_x = *x, old_y = *y;
    if (op.kind == SWAP) {
        *x = old_y;
        *y = old_x;
    } else if (op.kind == ROTATE) {
        *x = op.rotation.s0 * old_x + op.rotation.s2 * old_y;
        *y = op.rotation.s1 * old_x + op.rotation.s3 * old_y;
    } else {
        *y = axpby_of(op, old_x, old_y);
    }
}

INLINE void map_whole(operation op, global element *x, global element *y) {
#if WIDE_PACKS
    PREFETCH((op.reads_x ? x : y) + AHEAD);
    PREFETCH(y + AHEAD);
#endif
    pack from_x = op.reads_x ? load_whole(x) : (pack)(0), from_y = op.reads_y ? load_whole(y) : (pack)(0);
    apply(op, &from_x, &from_y);
    if (op.kind != AXPBY)
        store_whole(x, from_x);
    store_whole(y, from_y);
}

INLINE void map_lanes(operation op, global element *x, long x_stride, global element *y, long y_stride,
                      int count) {
    pack from_x = op.reads_x ? load_lanes(x, x_stride, 0, count) : (pack)(0);
    pack from_y = op.reads_y ? load_lanes(y, y_stride, 0, count) : (pack)(0);
    apply(op, &from_x, &from_y);
    if (op.kind != AXPBY)
        store_lanes(x, x_stride, 0, count, from_x);
    store_lanes(y, y_stride, 0, count, from_y);
}

// Where an output has a stride of zero each step depends on the one before, and the host asks for IN_ORDER.
INLINE void map(operation op, long n, VECTOR(x), VECTOR(y)) {
    const int item = get_local_id(0), hop = GROUP * PACK;
    const long start = (long)get_group_id(0) * PACKS_PER_ITEM * hop, end = start + PACKS_PER_ITEM * hop;
    x += x_offset;
    y += y_offset;
    if (IN_ORDER) {
        for (long i = 0; i < n; i++)
            map_lanes(op, x + i * x_stride, 0, y + i * y_stride, 0, 1);
    } else if (end <= n && (!op.reads_x || can_move_whole(x, x_stride)) && can_move_whole(y, y_stride)) {
        for (int step = 0; step < PACKS_PER_ITEM / STREAMS; step++) {
            EACH (stream, STREAMS) {
                const long i = start + item * PACK + (step + stream * (PACKS_PER_ITEM / STREAMS)) * hop;
                map_whole(op, x + i, y + i);
            }
        }
    } else {
        // Unrolled, this takes registers that the path above needs to fill a GPU.
        NO_UNROLL
        for (long i = start + item; i < min(n, end); i += hop)
            map_lanes(op, x + i * x_stride, x_stride * GROUP, y + i * y_stride, y_stride * GROUP,
                      lane_bound((n - i + GROUP - 1) / GROUP));
    }
}

KERNEL void swap(long n, VECTOR(x), VECTOR(y)) {
    const operation op = {SWAP, true, true, ZERO, ZERO, (real4)(0)};
    map(op, n, x, x_offset, x_stride, y, y_offset, y_stride);
}

INLINE scalar device_scalar(global const element *array, long offset, bool is_real) {
    return !array ? ONE : is_real ? from_real(((global const real *)array)[offset]) : array[offset];
}

// y = alpha x + beta y. The quotient multiplies alpha, or beta where x is not read.
KERNEL void axpby(long n, VECTOR(x), VECTOR(y), int reads_x, int reads_y, scalar alpha, scalar beta,
                  global const element *numerator, long numerator_offset, global const element *denominator,
                  long denominator_offset, int quotient_is_real) {
    operation op = {AXPBY, reads_x != 0, reads_y != 0, alpha, beta, (real4)(0)};
    if (numerator || denominator) {
        scalar quotient = device_scalar(numerator, numerator_offset, quotient_is_real);
        // A numerator of zero gives zero, whatever the denominator.
        if (denominator)
            quotient = divide(quotient, device_scalar(is_zero(quotient) ? 0 : denominator, denominator_offset,
                                                      quotient_is_real));
        if (reads_x && is_zero(quotient))
            n = 0; // with a return here, PoCL 7.1 runs the rest of the kernel twice
        if (reads_x)
            op.alpha = scaled(alpha, quotient);
        else
            op.beta = scaled(beta, quotient);
    }
    map(op, n, x, x_offset, x_stride, y, y_offset, y_stride);
}

// A plane rotation by c and s, or with `param` the modified one, whose flag says which entries are implied.
KERNEL void rot(long n, VECTOR(x), VECTOR(y), real c, real s, global const real *param, long param_offset) {
    operation op = {ROTATE, true, true, ZERO, ZERO, (real4)(c, -s, s, c)};
    if (param) {
        const real flag = param[param_offset];
        if (flag == -2)
            return;
        op.rotation = vload4(0, param + param_offset + 1);
        if (flag == 0)
            op.rotation.s03 = (real2)(1, 1);
        if (flag > 0)
            op.rotation.s12 = (real2)(-1, 1);
    }
    map(op, n, x, x_offset, x_stride, y, y_offset, y_stride);
}
