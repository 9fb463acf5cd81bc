// A window is a diagonal block of H, which a work-group transforms in local memory. It leaves the
// transformation in U, to be applied to the three strips:
//
//      . A . .        . Z . .       W   the window
//      . W R R        . Z . .       A   above it
//      . . . .        . Z . .       R   to its right
//
// A launch has one window, or several that adjoin, each with WINDOW columns of U. Together they have `order`
// rows from `top` on. They lie on a grid that begins at `origin`, so the first and the last may be smaller.
//
// A GPU updates the strips by strips.cl. A CPU uses gemm, which cannot work in place, so there the window's
// group first copies the strips.

#include "parts.cl"

#define WINDOW_PARAMETERS                                                                                    \
    int n, int top, int order, int origin, MATRIX(h), MATRIX(z), MATRIX(u), MATRIX(tall), MATRIX(wide),      \
        global real *shifts, long shifts_offset
#define WINDOW_START(number) clamp(origin + (number)*WINDOW, top, top + order)

// The work-items share a square out by teams of up to 32, each with a column.
#define LANES (GROUP < 32 ? GROUP : 32)
#define FOR_TEAMS(j, count) for (int j = (uint)get_local_id(0) / LANES; j < (count); j += GROUP / LANES)
#define FOR_TEAM_SHARE(i, first, end)                                                                        \
    for (int i = (first) + (uint)get_local_id(0) % LANES; i < (end); i += LANES)
#define FOR_WINDOW(i, j, rows, cols)                                                                         \
    FOR_TEAMS (j, cols)                                                                                      \
        FOR_TEAM_SHARE (i, 0, rows)

HOT_OUTLINE void copy_block(operand from, operand to, int rows, int cols) {
    // PoCL 7.1 miscompiles these loops unless they depend on the work-item's id.
    FOR_TEAMS (j, cols) {
        global const element *restrict source = &AT(from, 0, j);
        global element *restrict target = &AT(to, 0, j);
        FOR_TEAM_SHARE (i, 0, rows)
            target[i] = source[i];
    }
}

// `tall` gets Z's strip, and A's from the next multiple of 4 rows.
#define COPY_STRIPS()                                                                                        \
    do {                                                                                                     \
        const operand of_z = {z + z_offset + (z ? top * z_col_stride : 0), 1, z_col_stride},                 \
                      to_z = OPERAND(tall);                                                                  \
        const operand above = {&MATRIX_AT(h, 0, top), 1, h_col_stride},                                      \
                      to_above = {to_z.first + (n + 3 & -4), 1, to_z.across};                                \
        const operand right = {&MATRIX_AT(h, top, top + order), 1, h_col_stride}, to_right = OPERAND(wide);  \
        copy_block(of_z, to_z, z ? n : 0, order);                                                            \
        copy_block(above, to_above, top, order);                                                             \
        copy_block(right, to_right, order, n - top - order);                                                 \
    } while (0)
