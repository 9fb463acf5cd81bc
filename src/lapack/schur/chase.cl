// Chases chains of bulges, three rows apart, each through a window: Braman, Byers and Mathias, "The
// multishift QR algorithm, part I" (2002). All bulges move at once, and a team of work-items has one of them.

#include "bulges.cl"
#include "strips.cl"

// The active block has the rows lo .. hi - 1, and a bulge exists only while it is within them. The lowest
// chain has the first `most` of the `pairs` of shifts, and the first window has the chain `upper_chain`. Each
// chain begins in its window's first rows, and stops at its last.
KERNEL void schur_chase(WINDOW_PARAMETERS, int lo, int hi, int most, int pairs, int upper_chain) {
    local element own[2 * WINDOW * (WINDOW | 1)];
    local bulge bulges[WINDOW / 6 + 1];
    if (COPIES_STRIPS)
        COPY_STRIPS();
    const int number = get_group_id(0), start = WINDOW_START(number), size = WINDOW_START(number + 1) - start;
    const int used = (upper_chain - number) * most, count = min(most, pairs - used),
              grid = origin + number * WINDOW - start;
    // From here on, rows count from the window's top.
    lo -= start, hi -= start;
    const int first = max(grid + 3 * most - 2, lo), end = min(grid + WINDOW - 3, hi + 3 * count - 4);
    const matrix t = {own, 1, WINDOW | 1}, q = {own + WINDOW * (WINDOW | 1), 1, WINDOW | 1};
    const operand window = {&MATRIX_AT(h, start, start), 1, h_col_stride};
    FOR_WINDOW (i, j, size, size) {
        AT(t, i, j) = AT(window, i, j);
        AT(q, i, j) = from_real(i == j);
    }
    sync_group();
    for (int lead = first; lead < end; lead++) {
        const int gone = max(lead - hi + 4, 0) / 3, live = min((lead - lo) / 3 + 1, count) - gone;
        FOR_SHARE(index, gone, gone + live) {
            const int k = lead - 3 * index, reach = reach_of(k, hi);
            const bulge b = k == lo ? first_bulge(t, k, vload4(used + index, shifts + shifts_offset))
                                    : next_bulge(t, k, reach);
            if (k > lo)
                clear_behind(t, k, reach, b);
            bulges[index] = b;
        }
        sync_group();
        FOR_TEAMS (turn, live) {
            const int index = gone + turn, k = lead - 3 * index, reach = reach_of(k, hi);
            const bulge b = bulges[index], adjoint = for_rows(b);
            // Elsewhere these columns of U are still zero.
            FOR_TEAM_SHARE (i, max(first - 3 * index, 0), min(k + 3 + 2 * index, size))
                REFLECT_COLUMNS(b, q, i, k, reach);
            FOR_TEAM_SHARE (j, k, size)
                REFLECT_ROWS(adjoint, t, k, j, reach);
        }
        sync_group();
        FOR_TEAMS (turn, live) {
            const int k = lead - 3 * (gone + turn), reach = reach_of(k, hi);
            const bulge b = bulges[gone + turn];
            FOR_TEAM_SHARE (i, 0, min(k + 4, hi))
                REFLECT_COLUMNS(b, t, i, k, reach);
        }
        sync_group();
    }
    FOR_WINDOW (i, j, size, size) {
        AT(window, i, j) = AT(t, i, j);
        MATRIX_AT(u, i, number * WINDOW + j) = AT(q, i, j);
    }
}
