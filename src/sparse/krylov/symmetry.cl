// Finds a row that differs from its column.

#include "steps.cl"

// Sums each row with a scrambled weight from 1 to 2 for each column. Run on the transpose, it leaves the
// sums. Run on the matrix, it compares its own with them, row by row so that large entries elsewhere hide
// nothing.
KERNEL void weigh_rows(SPARSE_ARRAYS, int compares, global element *sums, global solver_state *state) {
    const real tolerance = sizeof(real) == 4 ? 1e-4f : 1e-8f;
    int first_unsymmetric = INT_MAX;
    FOR_EACH (row, rows) {
        scalar sum = ZERO;
        real size = 0;
        for (int entry = ROW_START(row), end = ROW_START(row + 1); entry < end; entry++) {
            const uint mixed = (COLUMN(entry) + 1) * 0x9e3779b1u;
            const scalar term =
                values[values_offset + entry] * (1 + (real)((mixed ^ mixed >> 15) * mixed) * 0x1p-32f);
            sum += term;
            size += abs1(term);
        }
        if (!compares)
            sums[row] = conjugate(sum);
        else if (abs1(sum - sums[row]) > tolerance * size)
            first_unsymmetric = min(first_unsymmetric, (int)row);
    }
    atomic_min(&state->first_unsymmetric, first_unsymmetric);
}
