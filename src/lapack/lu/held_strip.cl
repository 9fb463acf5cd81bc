// Factors a strip that fits one compute unit, so that a column costs a few barriers and no trip to memory.
// One work-group owns a matrix; for a small one it is a single subgroup.
//
// A work-item holds SLOTS rows, GROUP apart, of WIDTH columns. The first SPILT columns, which are used least,
// are in local memory, and the rest in registers. Rows do not move: the owner of a pivot row publishes it and
// retires the slot. Only the top rows, all in slot 0, can be displaced, and they just remember where they now
// belong.

#include "strip_parts.cl"
#include "../common/candidates.cl"

#define NO_ROW UINT_MAX

typedef scalar spilt_column[SLOTS][GROUP];
typedef scalar finished_row[WIDTH + 16 / ELEMENT_BYTES];

typedef struct {
    scalar registers[SLOTS][WIDTH - SPILT];
    local spilt_column *spilt;
    uint live;        // a bit for each slot whose row exists and has not been a pivot
    uint first_place; // where the row in slot 0 belongs
} held_rows;

// Every loop over slots and columns is unrolled, so the compiler makes the choice in these two.
INLINE scalar get(const held_rows *held, int slot, int col) {
    return col < SPILT ? held->spilt[col][slot][get_local_id(0)] : held->registers[slot][col - SPILT];
}

INLINE void put(held_rows *held, int slot, int col, scalar value) {
    if (col < SPILT)
        held->spilt[col][slot][get_local_id(0)] = value;
    else
        held->registers[slot][col - SPILT] = value;
}

INLINE uint place_of(const held_rows *held, int slot) {
    return slot == 0 ? held->first_place : slot * GROUP + (uint)get_local_id(0);
}

INLINE uint find_pivot(const held_rows *held, int col, local uint4 *bests) {
    ulong largest = 0;
    uint place = NO_ROW;
    UNROLL
    for (int slot = SLOTS - 1; slot >= 0; slot--) {
        const ulong size = magnitude_bits(get(held, slot, col));
        const bool wins_tie = slot > 0 || held->first_place < place;
        if ((held->live >> slot & 1) && (wins_tie ? size >= largest : size > largest)) {
            largest = size;
            place = place_of(held, slot);
        }
    }
    return best_in_group(candidate_of(largest, place), bests).place;
}

// If this work-item holds the row that is at `place`, publishes and retires it.
INLINE void publish_pivot_row(held_rows *held, uint place, local scalar *row, local int *origin) {
    const bool is_first = (held->live & 1) && held->first_place == place;
    if (!is_first && (SLOTS == 1 || place % GROUP != get_local_id(0)))
        return;
    const uint slots = is_first ? 1 : held->live & ~1u & 1u << place / GROUP;
    EACH (slot, SLOTS)
        if (slots >> slot & 1) {
            EACH (col, WIDTH)
                row[col] = get(held, slot, col);
            *origin = slot * GROUP + get_local_id(0);
        }
    held->live &= ~slots;
}

// sum - a b. A small matrix gets the smallest group.
INLINE scalar take_product(scalar sum, scalar a, scalar b) {
    return GROUP <= SMALL_ORDER || GROUP == LANES ? sum - rounded_product(a, b) : multiply_add(-a, b, sum);
}

// Retired slots are updated too, which is quicker than asking.
INLINE void eliminate(held_rows *held, int step, local const scalar *pivot_row) {
    const scalar reciprocal = pivot_reciprocal(pivot_row[step]);
    const real boost = pivot_boost(pivot_row[step]);
    EACH (slot, SLOTS)
        put(held, slot, step, rounded_product(get(held, slot, step) * boost, reciprocal));
    EACH (col, WIDTH) {
        EACH (slot, SLOTS)
            if (col > step)
                put(held, slot, col,
                    take_product(get(held, slot, col), get(held, slot, step), pivot_row[col]));
    }
}

// A top row that was displaced from the top rows has a destination of `width` or more.
#if WIDTH <= LANES
// Each run of WIDTH lanes takes a column, one top row to a lane.
INLINE void finish_sides(MATRIX(a), int width, int left, int right, local const finished_row *finished,
                         local const int *origins, local const int *destinations) {
    const int row = get_local_id(0) % WIDTH;
    for (int done = 0; done + own_subgroup() * (LANES / WIDTH) < left + right; done += GROUP / WIDTH) {
        const int index = done + (uint)get_local_id(0) / WIDTH, col = side_column(index, left, width);
        const bool is_active = row < width && index < left + right,
                   gives = is_active && destinations[row] >= width;
        scalar value = is_active ? MATRIX_AT(a, origins[row], col) : ZERO;
        const scalar displaced = gives ? MATRIX_AT(a, row, col) : ZERO;
        lanes_barrier();
        if (gives)
            MATRIX_AT(a, destinations[row], col) = displaced;
        for (int k = 0; k < width - 1 && right > 0; k++) {
            const scalar solved = from_lane(value, k, WIDTH);
            if (is_active && col > 0 && row > k)
                value = take_product(value, finished[row][k], solved);
        }
        if (is_active)
            MATRIX_AT(a, row, col) = value;
    }
}
#else
// Each work-item takes a column. Its loads all come first, so that it waits for memory once.
INLINE void finish_sides(MATRIX(a), int width, int left, int right, local const finished_row *finished,
                         local const int *origins, local const int *destinations) {
    for (int index = get_local_id(0); index < left + right; index += GROUP) {
        global element *column = &MATRIX_AT(a, 0, side_column(index, left, width));
        scalar values[WIDTH], displaced[WIDTH];
        EACH (row, WIDTH) {
            values[row] = column[origins[min(row, width - 1)] * a_row_stride];
            displaced[row] = column[min(row, width - 1) * a_row_stride];
        }
        EACH (row, WIDTH)
            if (row < width && destinations[row] >= width)
                column[destinations[row] * a_row_stride] = displaced[row];
        EACH (row, WIDTH)
            if (row < width) {
                EACH (k, row)
                    values[row] =
                        index < left ? values[row] : take_product(values[row], finished[row][k], values[k]);
                column[row * a_row_stride] = values[row];
            }
    }
}
#endif

KERNEL void lu_strip(STRIP_PARAMETERS) {
#if SPILT
    local spilt_column spilt[SPILT];
#else
    local spilt_column *const spilt = 0;
#endif
    local finished_row finished[WIDTH] __attribute__((aligned(16)));
    local tournament bests;
    local int origins[WIDTH], destinations[WIDTH];
    const long matrix = get_group_id(0);
    const int item = get_local_id(0);
    SELECT_MATRIX(a, matrix);

    held_rows held;
    held.spilt = spilt;
    held.first_place = item;
    held.live = 0;
    EACH (slot, SLOTS)
        held.live |= (uint)(slot * GROUP + item < rows) << slot;
    // What lies outside the strip is filled from its edge: loads under a condition would wait for each other.
    EACH (col, WIDTH) {
        EACH (slot, SLOTS)
            put(&held, slot, col, MATRIX_AT(a, min(slot * GROUP + item, rows - 1), min(col, width - 1)));
    }

    int own_pivot = 0;
    EACH (step, WIDTH)
        if (step < width) {
            const uint place = find_pivot(&held, step, bests);
            publish_pivot_row(&held, place, finished[step], &origins[step]);
            held.first_place = held.first_place == step ? place : held.first_place;
            own_pivot = item == step ? place : own_pivot;
            barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
            eliminate(&held, step, finished[step]);
        }

    EACH (col, WIDTH) {
        EACH (slot, SLOTS)
            if (col < width && (held.live >> slot & 1))
                MATRIX_AT(a, place_of(&held, slot), col) = get(&held, slot, col);
    }
    FOR_SHARE_OF(index, WIDTH * WIDTH) {
        const int row = index % WIDTH, col = index / WIDTH;
        if (row < width && col < width)
            MATRIX_AT(a, row, col) = finished[row][col];
    }
    if (item == 0) {
        int first_zero = 0;
        UNROLL
        for (int step = WIDTH - 1; step >= 0; step--)
            first_zero = step < width && is_zero(finished[step][step]) ? step + 1 : first_zero;
        report_zero_pivot(infos + infos_offset + matrix, top, first_zero);
    }
    if (item < width) {
        pivots[pivots_offset + matrix * pivots_step + top + item] = top + own_pivot + 1;
        destinations[item] = held.live & 1 ? held.first_place : 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    finish_sides(a, a_offset, a_row_stride, a_col_stride, width, left, right, finished, origins,
                 destinations);
}
