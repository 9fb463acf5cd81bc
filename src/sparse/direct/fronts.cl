// The fronts of one level, of all sizes in one launch. A work-group has a task: a front, and a piece of it.
// enums.h shows the blocks. They stay in global memory, where the caches hold a small one as well as local
// memory would, and no size is too large. No two groups write one number, so the bits repeat.

#include "common.cl"

#define TASK_PARAMETERS global const clmi_front *fronts, global const int2 *tasks, global element *numbers
#define SYNCHRONISE barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE)

// The work-items are a grid of LANES down a column, and of several columns.
#define LANES (GROUP < 32 ? GROUP : 32)
#define LANE ((int)((uint)get_local_id(0) % LANES))
#define FOR_COLUMNS(j, first, end)                                                                           \
    for (int j = (first) + (int)((uint)get_local_id(0) / LANES); j < (end); j += GROUP / LANES)

// A strip is a vector of neighbouring rows of a border.
#if GROUP == 1
#define STRIP (8 >> IS_COMPLEX)
#if IS_DOUBLE
typedef double8 strip;
#else
typedef float8 strip;
#endif
#else
#define STRIP (4 >> IS_COMPLEX)
typedef real4 strip;
#endif

INLINE global strip *strip_at(global element *first) {
    return (global strip *)first;
}

// sum - x factor
INLINE strip less_product(strip sum, strip x, scalar factor) {
#if IS_COMPLEX
    strip turned;
    turned.even = -x.odd;
    turned.odd = x.even;
    sum -= turned * factor.y;
#endif
    return sum - x * real_part(factor);
}

// Adds the children's updates, one after another, to some columns of the front.
KERNEL void assemble_fronts(TASK_PARAMETERS, global const int *parent_rows, ARRAY(element, updates),
                            long first_task, long is_lu) {
    const int2 task = tasks[first_task + get_group_id(0)];
    const clmi_front front = fronts[task.x];
    const int p = front.pivots, left = task.y * CLMI_ASSEMBLED_COLUMNS, right = left + CLMI_ASSEMBLED_COLUMNS;
    const long ld = border_ld(&front);
    global element *const update = at_chunk(updates, front.update_at);
    FOR_COLUMNS(j, max(left - p, 0), min(right - p, (int)ld))
    for (int i = (is_lu ? 0 : j & -CLMI_CHUNK) + LANE; i < ld; i += LANES)
        update[i + j * ld] = ZERO;
    for (int c = front.child; c >= 0; c = fronts[c].sibling) {
        const clmi_front child = fronts[c];
        global const int *const rows = parent_rows + child.rows_at;
        const int first = seek(rows, 0, child.border, left), end = seek(rows, first, child.border, right),
                  in_block = seek(rows, 0, child.border, p);
        SYNCHRONISE;
        FOR_COLUMNS(k, first, end) {
            global const element *const from = at_chunk(updates, child.update_at) + k * border_ld(&child);
            const int j = rows[k], top = is_lu ? 0 : k;
            global element *const above = numbers + place_in_factor(&front, 0, j),
                                  *const below =
                                      j < p ? numbers + place_in_factor(&front, p, j) : update + (j - p) * ld;
            for (int i = top + LANE; i < in_block; i += LANES)
                above[rows[i] * (j < p ? 1 : ld)] += from[i];
            for (int i = max(top, in_block) + LANE; i < child.border; i += LANES)
                below[rows[i] - p] += from[i];
        }
    }
}

// A pivot that is mere rounding error gives way to one that does no harm to the rest, and its place is
// marked.
// LU has no better pivot for a root, so there it keeps one that is merely tiny, and the probe decides.
INLINE bool is_failed(const clmi_front *front, scalar pivot, bool is_lu) {
    const real least = is_lu && !front->border ? sqrt(LEAST_NORMAL) : 4 * EPSILON;
    return !is_finite(pivot) || !((is_lu ? abs1(pivot) : real_part(pivot)) > least);
}

#define HARMLESS_PIVOT(is_lu) from_real((is_lu) ? 1 : 1e15f)

// Factors F11, unless the dense routines have. LU takes the largest pivot that F11 offers.
KERNEL void factor_blocks(TASK_PARAMETERS, global int *pivot_rows, ARRAY(int, exchanges), ARRAY(int, is_weak),
                          long first_task, long is_lu, long most_batched) {
    local int sizes[LANES], holders[LANES];
    const clmi_front front = fronts[tasks[first_task + get_group_id(0)].x];
    const int p = front.pivots, steps = p > most_batched ? 0 : p;
    const long ld = block_ld(&front);
    global element *const a = at_chunk(numbers, front.block_at);
    exchanges += front.first;
    is_weak += front.first;
    pivot_rows += front.first;
    for (int k = 0; k < steps; k++) {
        global element *const column = a + k * ld;
        int holder = k, most = 0;
        for (int i = k + ITEM; is_lu && ITEM < LANES && i < p; i += LANES)
            if (size_bits(column[i]) > most) {
                most = size_bits(column[i]);
                holder = i;
            }
        if (ITEM < LANES) {
            sizes[ITEM] = most;
            holders[ITEM] = holder;
        }
        SYNCHRONISE;
        most = -1;
        for (int lane = 0; lane < (is_lu ? LANES : 1); lane++)
            if (sizes[lane] > most) {
                most = sizes[lane];
                holder = holders[lane];
            }
        const scalar found = column[holder], displaced = column[k];
        const bool has_failed = is_failed(&front, found, is_lu);
        const scalar sound = has_failed ? HARMLESS_PIVOT(is_lu) : found;
        const scalar pivot = is_lu ? sound : from_real(sqrt(fabs(real_part(sound)))),
                     inverse = divide(ONE, pivot);
        SYNCHRONISE;
        for (int j = ITEM; holder != k && j < p; j += GROUP)
            if (j != k) {
                const scalar kept = a[k + j * ld];
                a[k + j * ld] = a[holder + j * ld];
                a[holder + j * ld] = kept;
            }
        for (int i = k + 1 + ITEM; i < p; i += GROUP)
            column[i] = multiply(i == holder ? displaced : column[i], inverse);
        if (ITEM == 0) {
            column[k] = pivot;
            exchanges[k] = holder + 1;
            is_weak[k] = has_failed;
        }
        SYNCHRONISE;
        FOR_COLUMNS(j, k + 1, p) {
            const scalar factor = -(is_lu ? a[k + j * ld] : conjugate(column[j]));
            for (int i = (is_lu ? k + 1 : j) + LANE; i < p; i += LANES)
                a[i + j * ld] = multiply_add(column[i], factor, a[i + j * ld]);
        }
        SYNCHRONISE;
    }
    // Dense Cholesky has left its info in the first mark.
    const int info = !steps && !is_lu ? is_weak[0] : 0;
    SYNCHRONISE;
    for (int k = ITEM; k < p; k += GROUP) {
        pivot_rows[k] = k;
        if (steps)
            continue;
        const scalar pivot = a[k + k * ld];
        is_weak[k] =
            (info && k + 1 >= info) || is_failed(&front, is_lu ? pivot : multiply(pivot, pivot), is_lu);
        if (is_weak[k])
            a[k + k * ld] = HARMLESS_PIVOT(is_lu);
    }
    SYNCHRONISE;
    for (int k = 0; is_lu && ITEM == 0 && k < p; k++) {
        const int other = exchanges[k] - 1;
        if (other != k) {
            const int kept = pivot_rows[k];
            pivot_rows[k] = pivot_rows[other];
            pivot_rows[other] = kept;
        }
    }
}

// L21 = F21 U11^-1 and U12 = L11^-1 P F12. A work-item has a strip of either. For the dense routines it only
// makes the exchanges.
KERNEL void solve_borders(TASK_PARAMETERS, ARRAY(const int, exchanges), long first_task, long is_lu,
                          long most_batched) {
    const int2 task = tasks[first_task + get_group_id(0)];
    const clmi_front front = fronts[task.x];
    const int p = front.pivots, top = task.y * CLMI_SOLVED_ROWS;
    const long ld = border_ld(&front), lda = block_ld(&front);
    const int strips = min((int)ld - top, (int)CLMI_SOLVED_ROWS) / STRIP;
    global const element *const a = at_chunk(numbers, front.block_at);
    for (int s = ITEM; s < strips << is_lu; s += GROUP) {
        const bool is_upper = s >= strips, by_rows = is_upper || !is_lu;
        global element *const x =
            at_chunk(numbers, front.lower_at) + top + (is_upper ? (s - strips) * STRIP + p * ld : s * STRIP);
        for (int k = 0; is_upper && k < p; k++) {
            const int other = exchanges[front.first + k] - 1;
            if (other != k) {
                const strip kept = *strip_at(x + k * ld);
                *strip_at(x + k * ld) = *strip_at(x + other * ld);
                *strip_at(x + other * ld) = kept;
            }
        }
        // Four columns go together, and one that is past the end repeats the last.
        for (int k = 0; p <= most_batched && k < p; k += 4) {
            const long step = by_rows ? lda : 1;
            global const element *factors[4];
            strip sums[4];
            EACH (c, 4) {
                factors[c] = a + min(k + c, p - 1) * (by_rows ? 1 : lda);
                sums[c] = *strip_at(x + min(k + c, p - 1) * ld);
            }
            for (int j = 0; j < k; j++) {
                const strip known = *strip_at(x + j * ld);
                EACH (c, 4)
                    sums[c] = less_product(sums[c], known, conjugate_if(!is_lu, factors[c][j * step]));
            }
            EACH (c, 4) {
                if (k + c >= p)
                    continue;
                EACH (j, c)
                    sums[c] =
                        less_product(sums[c], sums[j], conjugate_if(!is_lu, factors[c][(k + j) * step]));
                if (!is_upper)
                    sums[c] = less_product((strip)(0), sums[c], divide(-ONE, factors[c][(k + c) * step]));
                *strip_at(x + (k + c) * ld) = sums[c];
            }
        }
    }
}

// F22 -= L21 U12, in a square tile. A work-item has a strip of a chunk of columns.
KERNEL void update_fronts(TASK_PARAMETERS, ARRAY(element, updates), long first_task, long is_lu) {
    const int2 task = tasks[first_task + get_group_id(0)];
    const clmi_front front = fronts[task.x];
    const long ld = border_ld(&front);
    const int tiles = (ld + CLMI_UPDATED_SIDE - 1) / CLMI_UPDATED_SIDE,
              top = task.y % tiles * CLMI_UPDATED_SIDE, left = task.y / tiles * CLMI_UPDATED_SIDE;
    const int strips = min((int)ld - top, (int)CLMI_UPDATED_SIDE) / STRIP,
              chunks = min((int)ld - left, (int)CLMI_UPDATED_SIDE) / CLMI_CHUNK;
    global element *const lower = at_chunk(numbers, front.lower_at), *const upper =
                                                                         lower + is_lu * front.pivots * ld;
    for (int s = ITEM; s < strips * chunks; s += GROUP) {
        const int i = top + s % strips * STRIP, j = left + s / strips * CLMI_CHUNK;
        if (!is_lu && i < j)
            continue;
        global element *const update = at_chunk(updates, front.update_at) + i + j * ld;
        strip sums[CLMI_CHUNK];
        EACH (c, CLMI_CHUNK)
            sums[c] = *strip_at(update + c * ld);
        for (int k = 0; k < front.pivots; k++) {
            const strip x = *strip_at(lower + i + k * ld);
            EACH (c, CLMI_CHUNK)
                sums[c] = less_product(sums[c], x, conjugate_if(!is_lu, upper[j + c + k * ld]));
        }
        EACH (c, CLMI_CHUNK)
            *strip_at(update + c * ld) = sums[c];
    }
}

// Solves with a lower triangle, which negative strides make of an upper one. Each unknown is stored undivided
// until the end, so that a step needs one barrier.
INLINE void substitute(global const element *a, long down, long across, bool is_unit, bool is_conjugated,
                       global element *z, int stride, int order) {
    for (int k = 0; k < order; k++) {
        SYNCHRONISE;
        const scalar known = divide(-z[k * stride], is_unit ? ONE : a[k * (down + across)]);
        for (int i = k + 1 + ITEM; i < order; i += GROUP)
            z[i * stride] =
                multiply_add(conjugate_if(is_conjugated, a[i * down + k * across]), known, z[i * stride]);
    }
    SYNCHRONISE;
    for (int k = ITEM; !is_unit && k < order; k += GROUP)
        z[k * stride] = divide(z[k * stride], a[k * (down + across)]);
    SYNCHRONISE;
}

// A group has one front and one right side. Its part of that comes in `permuted`, lies in `solved` between
// the two sweeps, and goes out in `permuted` again. Of a front that the dense routines take, it only moves
// numbers.
#define SWEEP_PARAMETERS                                                                                     \
    TASK_PARAMETERS, global const int *pivot_rows, global const int *lists, ARRAY(element, work), long n,    \
        long work_step, long first_task, long width, long is_lu, long is_transposed, long most_substituted
#define BEGIN_SWEEP                                                                                          \
    const clmi_front front = fronts[tasks[first_task + (uint)get_group_id(0) / (uint)width].x];              \
    const int p = front.pivots, order = p > most_substituted ? 0 : p;                                        \
    const long ld = border_ld(&front), lda = block_ld(&front);                                               \
    global element *const side = work + work_offset + (uint)get_group_id(0) % (uint)width * work_step,       \
                          *const permuted = side + 2 * n, *const solved = permuted + n + front.first,        \
                          *const all_carried = side + ((4 * n + CLMI_CHUNK - 1) & -CLMI_CHUNK),              \
                          *const carried = at_chunk(all_carried, front.carried_at),                          \
                          *const a = at_chunk(numbers, front.block_at)

// `lists` has the children's rows in their parents.
KERNEL void sweep_up(SWEEP_PARAMETERS) {
    BEGIN_SWEEP;
    global element *const border = at_chunk(numbers, front.lower_at) + is_transposed * p * ld;
    for (int i = ITEM; i < ld; i += GROUP)
        carried[i] = ZERO;
    for (int c = front.child; c >= 0; c = fronts[c].sibling) {
        const clmi_front child = fronts[c];
        SYNCHRONISE;
        for (int i = ITEM; i < child.border; i += GROUP) {
            const int row = lists[child.rows_at + i];
            *(row < p ? permuted + front.first + row : carried + row - p) +=
                at_chunk(all_carried, child.carried_at)[i];
        }
    }
    SYNCHRONISE;
    for (int i = ITEM; i < p; i += GROUP)
        solved[i] = permuted[front.first + (is_transposed ? i : pivot_rows[front.first + i])];
    substitute(a, is_transposed ? lda : 1, is_transposed ? 1 : lda, is_lu && !is_transposed, false, solved, 1,
               order);
    for (int i = ITEM * STRIP; order && i < ld; i += GROUP * STRIP) {
        strip sum = *strip_at(carried + i);
        for (int k = 0; k < p; k++)
            sum = less_product(sum, *strip_at(border + i + k * ld), solved[k]);
        *strip_at(carried + i) = sum;
    }
}

// `lists` has the borders' rows. A second launch finishes the large fronts.
KERNEL void sweep_down(SWEEP_PARAMETERS, long is_second) {
    BEGIN_SWEEP;
    const bool takes_u = is_lu && !is_transposed;
    const int steps = is_second ? 0 : order;
    global const element *const border = at_chunk(numbers, front.lower_at) + takes_u * p * ld;
    for (int i = ITEM; !is_second && i < ld; i += GROUP)
        carried[i] = i < front.border ? permuted[lists[front.rows_at + i]] : ZERO;
    SYNCHRONISE;
    for (int k = ITEM; k < steps; k += GROUP) {
        scalar sums[4] = {ZERO, ZERO, ZERO, ZERO};
        for (int i = 0; i < ld; i += 4)
            UNROLL
        for (int c = 0; c < 4; c++)
            sums[c] = multiply_add(conjugate_if(!is_lu, border[i + c + k * ld]), carried[i + c], sums[c]);
        solved[k] -= (sums[0] + sums[1]) + (sums[2] + sums[3]);
    }
    substitute(a + (p - 1) * (lda + 1), takes_u ? -1 : -lda, takes_u ? -lda : -1, is_transposed, !is_lu,
               solved + p - 1, -1, steps);
    for (int i = ITEM; is_second == !order && i < p; i += GROUP)
        permuted[front.first + (is_transposed ? pivot_rows[front.first + i] : i)] = solved[i];
}
