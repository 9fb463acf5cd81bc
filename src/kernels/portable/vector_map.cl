// The routines that work on two vectors element by element. A work-group owns GROUP * PACKS_PER_ITEM
// neighbouring packs, and neighbouring work-items take neighbouring packs. Where a GPU cannot move packs
// whole, they take neighbouring elements, so a pack's elements lie GROUP apart.

#include "../packs.cl"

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

INLINE void map_pack(operation op, global element *x, long x_stride, global element *y, long y_stride,
                     int count) {
    const pack old_x = op.reads_x ? load_lanes(x, x_stride, 0, count) : (pack)(0);
    const pack old_y = op.reads_y ? load_lanes(y, y_stride, 0, count) : (pack)(0);
    pack new_x = old_y, new_y = old_x;
    if (op.kind == AXPBY)
        new_y = axpby_of(op, old_x, old_y);
    if (op.kind == ROTATE) {
        new_x = op.rotation.s0 * old_x + op.rotation.s2 * old_y;
        new_y = op.rotation.s1 * old_x + op.rotation.s3 * old_y;
    }
    if (op.kind != AXPBY)
        store_lanes(x, x_stride, 0, count, new_x);
    store_lanes(y, y_stride, 0, count, new_y);
}

// Where an output has a stride of zero each step depends on the one before, and the host asks for IN_ORDER.
INLINE void map(operation op, long n, VECTOR(x), VECTOR(y)) {
    const bool is_whole =
        (!op.reads_x || can_move_whole(x + x_offset, x_stride)) && can_move_whole(y + y_offset, y_stride);
    const int spread = is_whole ? 1 : GROUP;
    const long first =
        (long)get_group_id(0) * GROUP * PACKS_PER_ITEM * PACK + get_local_id(0) * (is_whole ? PACK : 1);
    for (long step = 0; step < (IN_ORDER ? n : PACKS_PER_ITEM); step++) {
        const long i = IN_ORDER ? step : first + step * GROUP * PACK;
        if (i >= n)
            return;
        const int count = IN_ORDER ? 1 : lane_bound(is_whole ? n - i : (n - i + GROUP - 1) / GROUP);
        map_pack(op, &VECTOR_AT(x, i), x_stride * spread, &VECTOR_AT(y, i), y_stride * spread, count);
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
        if (denominator && !is_zero(quotient))
            quotient = divide(quotient, device_scalar(denominator, denominator_offset, quotient_is_real));
        if (reads_x && is_zero(quotient))
            return;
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
