// The eigensolver's passes over tall blocks. A work-group owns a slice of one column.

#include "../../core/program/prelude.cl"
#include "enums.h"

#define STATE(row, column) state[CLMI_STATE_HEAD + (row)*block_size + (column)]
#define FOR_SHARE(i, first, end) for (int i = (first) + get_local_id(0); i < (end); i += GROUP)

// A norm is size times the root of squares, so that no square overflows or vanishes.
typedef struct {
    real size, inverse, squares;
} running_norm;

INLINE running_norm empty_norm(void) {
    const running_norm norm = {LEAST_NORMAL, 1 / LEAST_NORMAL, 0};
    return norm;
}

INLINE void add_to_norm(running_norm *norm, scalar x) {
    if (SIZE_BITS(abs1(x)) > SIZE_BITS(norm->size)) {
        const real size = abs1(x), inverse = lone_quotient(1, fmax(size, LEAST_NORMAL));
        norm->squares *= norm->size * inverse * norm->size * inverse;
        norm->size = size;
        norm->inverse = inverse;
    }
    const scalar part = x * norm->inverse;
    norm->squares += real_part(multiply(conjugate(part), part));
}

// Only the first work-item gets the group's norm.
INLINE real group_norm(running_norm norm, local real *space) {
    const int item = get_local_id(0);
    space[item] = norm.size * sqrt(norm.squares);
    for (int apart = GROUP / 2; apart > 0; apart /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < apart) {
            running_norm both = empty_norm();
            add_to_norm(&both, from_real(space[item]));
            add_to_norm(&both, from_real(space[item + apart]));
            space[item] = both.size * sqrt(both.squares);
        }
    }
    return space[item];
}

// A number between -1 and 1 that depends only on the arguments.
INLINE real random_real(uint row, uint column, uint seed) {
    uint bits = row * 0x9e3779b1u + column * 0x85ebca77u;
    for (int round = 0; round < 3; round++)
        bits = ((bits ^ bits >> 15) + seed + round) * 0x2c1b3c6du;
    return (real)(as_int(bits ^ bits >> 16) | 1) * 0x1p-31f;
}

// Forms `count` columns, and stores them in `out` if there is one. With a `norm_row`, it
// leaves each slice's norm in `parts`. A residual notes its value, and sorting writes the values to `values`.
KERNEL void form_columns(int form, int n, int slices, int slice_length, int count, int block_size, int seed,
                         int norm_row, int value_row, MATRIX(p), MATRIX(q), MATRIX(out), global real *values,
                         long values_offset, long values_stride, global real *state, global real *parts) {
    local real space[GROUP];
    const int slice = get_group_id(0) % slices, j = get_group_id(0) / slices;
    const bool is_random = form == CLMI_AS_RESIDUAL && j >= state[CLMI_BASIS_RANK];
    const bool writes_value = slice == 0 && get_local_id(0) == 0;
    real factor = 1, value = 0, least = 0;
    int place = j;
    if (form == CLMI_AS_UNIT) {
        factor = 1 / fmax(STATE(CLMI_DIRECTION_NORMS, j), LEAST_NORMAL);
    } else if (form == CLMI_AS_BULK) {
        least = STATE(CLMI_X_NORMS, j) * rsqrt((real)n) / 64;
    } else if (form == CLMI_AS_RESIDUAL && !is_random) {
        value = VECTOR_AT(values, j);
    } else if (form == CLMI_AS_SORTED) {
        value = STATE(CLMI_EIGENVALUES, j);
        place = 0;
        for (int i = 0; i < count; i++)
            place +=
                isless(STATE(CLMI_EIGENVALUES, i), value) | ((STATE(CLMI_EIGENVALUES, i) == value) & (i < j));
    }
    if (writes_value && form == CLMI_AS_SORTED)
        VECTOR_AT(values, place) = value;
    if (writes_value && form == CLMI_AS_RESIDUAL)
        STATE(value_row, j) = value;
    running_norm norm = empty_norm();
    const int top = slice * slice_length;
    FOR_SHARE(step, 0, min(slice_length, n - top)) {
        const int i = top + step;
        scalar x;
        if (is_random)
            x = from_real(random_real(i, j, seed));
        else if (form == CLMI_AS_RESIDUAL)
            x = MATRIX_AT(p, i, j) - MATRIX_AT(q, i, j) * value;
        else if (form == CLMI_AS_SCRAMBLED || form == CLMI_AS_BULK)
            x = isless(abs1(MATRIX_AT(p, i, j)), least) ? ZERO
                                                        : MATRIX_AT(p, i, j) * sign(random_real(i, j, seed));
        else
            x = MATRIX_AT(p, i, j) * factor;
        if (out)
            MATRIX_AT(out, i, place) = x;
        if (norm_row >= 0)
            add_to_norm(&norm, x);
    }
    const real total = group_norm(norm, space);
    if (norm_row >= 0 && get_local_id(0) == 0)
        parts[((long)norm_row * block_size + j) * slices + slice] = total;
}

// Each work-group joins the slices' norms for one element of the state's rows.
KERNEL void finish_norms(int slices, int first, global real *state, global const real *parts) {
    local real space[GROUP];
    const long place = first + get_group_id(0);
    running_norm norm = empty_norm();
    FOR_SHARE(slice, 0, slices)
    add_to_norm(&norm, from_real(parts[place * slices + slice]));
    const real total = group_norm(norm, space);
    if (get_local_id(0) == 0)
        state[CLMI_STATE_HEAD + place] = total;
}
