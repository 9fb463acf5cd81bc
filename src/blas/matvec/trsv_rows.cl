// Solves a full or packed triangular system of at most GROUP unknowns, with a work-item for each row.
//
// A row's entries come from memory a run at a time, while the run before is used. For each STEP unknowns,
// their rows hand in what is left of them, and every work-item solves that small triangle for itself. So a
// step needs one barrier.

#include "divisor.cl"
#include "triangle.cl"

#define STEP 4
#define RUN (128 / ELEMENT_BYTES)

typedef struct {
    scalar rests[GROUP], beside[GROUP][STEP];
    divisor divisors[GROUP];
} rows_memory;

// Only the entries to the left of the row's own step are needed.
INLINE void load_run(scalar entries[RUN], triangle t, int row, int first) {
    cursor c = cursor_at(t, row, first);
    EACH (k, RUN)
        entries[k] = take(t, &c, row < t.a.rows && first + k < row - row % STEP);
}

// Takes the unknowns from `first` on out of the row's rest. If the row is one of theirs, it gives its
// unknown.
INLINE scalar take_step(scalar rest, const scalar *entries, int first, local rows_memory *m) {
    const int row = get_local_id(0);
    scalar unknowns[STEP];
    if (row >= first && row < first + STEP)
        m->rests[row] = rest;
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH (i, STEP) {
        scalar sum = m->rests[first + i];
        EACH (k, i)
            sum = multiply_add(-m->beside[first + i][k], unknowns[k], sum);
        unknowns[i] = mended_quotient(sum, m->divisors[first + i]);
        const scalar less = multiply_add(-entries[i], unknowns[i], rest);
        rest = row >= first + STEP ? less : row == first + i ? unknowns[i] : rest;
    }
    return rest;
}

// The host reverses x for a backward solve.
KERNEL void trsv_rows(COLUMNS(a), int is_transposed, int is_backward, int conjugates, int is_unit,
                      VECTOR(x)) {
    local rows_memory m;
    const triangle t = {COLUMNS_OF(a), is_transposed != 0, is_backward != 0, conjugates != 0};
    const int row = get_local_id(0);
    const bool exists = row < a_rows;
    scalar entries[RUN], next[RUN], beside[STEP], rest = exists ? VECTOR_AT(x, row) : ZERO;
    cursor c = cursor_at(t, row, row - row % STEP);
    EACH (k, STEP)
        beside[k] = take(t, &c, exists && k < row % STEP);
    const scalar diagonal = exists && !is_unit ? entry(t, row, row) : ONE;
    load_run(next, t, row, 0);
    EACH (k, STEP)
        m.beside[row][k] = beside[k];
    m.divisors[row] = divisor_of(diagonal);

    NO_UNROLL
    for (int first = 0; first < a_rows; first += RUN) {
        EACH (k, RUN)
            entries[k] = next[k];
        load_run(next, t, row, first + RUN);
        UNROLL
        for (int k = 0; k < RUN; k += STEP)
            rest = take_step(rest, entries + k, first + k, &m);
    }
    if (exists)
        VECTOR_AT(x, row) = rest;
}
