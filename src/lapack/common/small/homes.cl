// What the kernels for small matrices share. A work-group takes MATRICES matrices of order n, which is at
// most ORDER; QR's have `height` rows, and at most HEIGHT. While it works, each has a home. If STAGED, that
// is a tile of local memory, which the whole group fills and empties in the order of the addresses. Otherwise
// it is the matrix itself.
//
// The host has checked that an int reaches all of a group's elements.

#include "../../../blas/matrix/pivots.cl"
#include "../common.cl"
#include "enums.h"

#ifndef HEIGHT
#define HEIGHT ORDER
#endif

// A matrix has TEAM work-items. Odd distances put their elements in different banks.
#define MATRICES (GROUP / TEAM)
#define TILE_LD (TEAM == 1 ? HEIGHT : HEIGHT + 1)
#define TILE_STEP (TEAM == 1 ? HEIGHT * ORDER | 1 : ORDER * TILE_LD)

#define FACTORS ((TASK & CLMI_FACTORS) != 0)
#define SOLVES ((TASK & CLMI_SOLVES) != 0)
#define INVERTS ((TASK & CLMI_INVERTS) != 0)
#define BY_CHOLESKY ((TASK & CLMI_BY_CHOLESKY) != 0)

// With is_transposed, A shows the transposes of LU's factors. With is_conjugated, the system's matrix is the
// conjugate of the factors' product. The list is of pivots, or QR's tau.
#define SMALL_PARAMETERS(listed, list)                                                                       \
    int height, int n, int nrhs, int is_transposed, int is_conjugated, long count, BATCH(a), BATCH(b),       \
        global listed *list, long list##_offset, long list##_step, global int *infos, long infos_offset

#if STAGED
#define AT_HOME local
#else
#define AT_HOME global
#endif

typedef struct {
    AT_HOME element *first;
    int down, across;
} home;

#define AT(a, i, j) (a).first[(i) * (a).down + (j) * (a).across]

// The group's matrices in global memory.
typedef struct {
    global element *first;
    int down, across, step, count;
} matrices;

#define GROUPS_MATRICES(a)                                                                                   \
    {                                                                                                        \
        a + a##_offset + (long)get_group_id(0) * MATRICES *a##_step, (int)a##_row_stride,                    \
            (int)a##_col_stride, (int)a##_step,                                                              \
            (int)min(count - (long)get_group_id(0) * MATRICES, (long)MATRICES)                               \
    }

INLINE home home_of(matrices all, local element *tiles, int slot) {
#if STAGED
    const home a = {tiles + slot * TILE_STEP, 1, TILE_LD};
#else
    const home a = {all.first + slot * all.step, all.down, all.across};
#endif
    return a;
}

// Deals out 0 .. total - 1. Unrolled, that keeps many loads in flight. Stores do not need it, and the
// compiler would hold on to the loads' addresses for them.
#if ON_CPU
#define IN_FLIGHT NO_UNROLL
#else
#define IN_FLIGHT _Pragma("unroll 16")
#endif
#define FOR_GROUPS_SHARE(index, total)                                                                       \
    for (uint turn = 0, index = (uint)get_local_id(0) % GROUP; turn < ((total) + GROUP - 1) / GROUP;         \
         turn++, index += GROUP)                                                                             \
        if ((total) % GROUP == 0 || index < (total))

// Where an element of the group's matrices lies, if it exists, and where in the tiles.
typedef struct {
    bool exists, is_diagonal;
    int offset, staged;
} route;

INLINE route route_of(uint index, matrices all, int height, int n) {
    const bool by_columns = all.down <= all.across;
    const int slot = index / (HEIGHT * ORDER), place = by_columns ? index % HEIGHT : index % ORDER;
    const int line = by_columns ? index / HEIGHT - slot * ORDER : index / ORDER - slot * HEIGHT;
    const int lines = by_columns ? n : height, places = by_columns ? height : n;
    const bool is_used = !BY_CHOLESKY || (place - line) * (by_columns ? 1 : -1) >= 0;
    const route way = {
        slot < all.count && (TEAM == 1 || (line < lines && place < places)) && is_used, line == place,
        slot * all.step + line * max(all.down, all.across) + place * min(all.down, all.across),
        slot * TILE_STEP + line * (by_columns ? TILE_LD : 1) + place * (by_columns ? 1 : TILE_LD)};
    return way;
}

// What does not exist comes in as part of an identity matrix. It is loaded from a harmless place, since a
// branch would make each load wait for the last.
INLINE void fill_tiles(matrices all, int height, int n, local element *tiles) {
    IN_FLIGHT
    FOR_GROUPS_SHARE(index, MATRICES * HEIGHT * ORDER) {
        const route way = route_of(index, all, height, n);
        const scalar value = all.first[(uint)(way.exists ? way.offset : 0)];
        tiles[way.staged] = way.exists ? value : from_real(way.is_diagonal);
    }
}

INLINE void empty_tiles(matrices all, int height, int n, local const element *tiles) {
    NO_UNROLL
    FOR_GROUPS_SHARE(index, MATRICES * HEIGHT * ORDER) {
        const route way = route_of(index, all, height, n);
        if (way.exists)
            all.first[(uint)way.offset] = tiles[way.staged];
    }
}

INLINE void spoil_row(home a, int n, int row) {
    NO_UNROLL
    for (int col = 0; col < n; col++)
        AT(a, row, col) = (scalar)(NAN);
}

// c - a b, rounded as the reference rounds it if the matrix is small.
INLINE scalar eliminated(scalar c, scalar a, scalar b) {
    return ORDER <= SMALL_ORDER ? c - rounded_product(a, b) : multiply_add(-a, b, c);
}

INLINE scalar over_real(scalar a, real b) {
#if IS_COMPLEX
    return divide_by_real(a, b);
#else
    return lone_quotient(a, b);
#endif
}

// A matrix that has failed goes on with an infinite root, which gives zeros and so cannot trap.
INLINE real cholesky_root(real diagonal, int step, int *info) {
    *info = *info == 0 && !(diagonal > 0) ? step + 1 : *info;
    return sqrt(*info ? INFINITY : fabs(diagonal));
}

INLINE scalar inverse_of_pivot(scalar pivot) {
#if IS_COMPLEX
    return divide(ONE, pivot + from_real(is_zero(pivot)));
#else
    return lone_quotient(1, one_if_zero(pivot));
#endif
}

// The best pivot so far. NaN never wins, unless all are NaN, and the first of equals does.
typedef struct {
    real size;
    int row;
} candidate;

INLINE candidate better_of(candidate best, real size, int row) {
    const candidate better = {size > best.size ? size : best.size, size > best.size ? row : best.row};
    return better;
}
