// Turns a work-item's sums into its elements of C. Follows a block, which says where the sums lie.
//
// All of C's old values are read before any is written, so that the reads overlap one another.

#define FOR_EACH_SUM(i, j, step)                                                                             \
    TILE_UNROLL for (int j = 0; j < SUM_COLS; j++) TILE_UNROLL for (int i = 0; i < SUM_ROWS; i += step)

INLINE void clear_sums(scalar sums[SUM_COLS][SUM_ROWS]) {
    FOR_EACH_SUM(i, j, 1) {
        sums[j][i] = ZERO;
    }
}

INLINE global output *sum_target(const tile *t, int i, int j) {
    return t->c + sum_row(0) + sum_col(j) * t->ldc + (sum_row(i) - sum_row(0));
}

INLINE bool is_wanted(const tile *t, int i, int j) {
    const int col = sum_col(j), crossing = col + t->diagonal;
    const int first = t->part == PART_LOWER ? crossing : 0;
    const int end = col >= t->cols ? 0 : t->part == PART_UPPER ? min(t->rows, crossing + 1) : t->rows;
    return sum_row(i) >= first && sum_row(i) < end;
}

// Whether every sum is wanted and every column begins on 16 bytes.
INLINE bool is_plain(const tile *t) {
    return t->rows == TILE_M && t->cols == TILE_N && t->part == PART_WHOLE && is_aligned(t->c, 16) &&
           t->ldc * sizeof(output) % 16 == 0;
}

#if SUMS_ARE_CHUNKS && !OUTPUT_IS_16_BIT
INLINE void store_plain(scalar sums[SUM_COLS][SUM_ROWS], const tile *t, scalar beta) {
    if (!is_zero(beta))
        FOR_EACH_SUM(i, j, CHUNK) {
            scalar old[CHUNK];
            unpack_chunk(old, *(global const chunk *)sum_target(t, i, j));
            UNROLL
            for (int e = 0; e < CHUNK; e++)
                sums[j][i + e] += scaled(beta, old[e]);
        }
    FOR_EACH_SUM(i, j, CHUNK) {
        *(global chunk *)sum_target(t, i, j) = pack_chunk(sums[j] + i);
    }
}
#else
INLINE void store_plain(scalar sums[SUM_COLS][SUM_ROWS], const tile *t, scalar beta) {
    if (!is_zero(beta))
        FOR_EACH_SUM(i, j, 1) {
            sums[j][i] += scaled(beta, load_output(sum_target(t, i, j)));
        }
    FOR_EACH_SUM(i, j, 1) {
        store_output(sum_target(t, i, j), sums[j][i]);
    }
}
#endif

INLINE void store_guarded(scalar sums[SUM_COLS][SUM_ROWS], const tile *t, scalar beta) {
    if (!is_zero(beta))
        FOR_EACH_SUM(i, j, 1) {
            sums[j][i] += scaled(beta, is_wanted(t, i, j) ? load_output(sum_target(t, i, j)) : ZERO);
        }
    FOR_EACH_SUM(i, j, 1) {
        if (is_wanted(t, i, j))
            store_output(sum_target(t, i, j), sums[j][i]);
    }
}

INLINE void store_sums(scalar sums[SUM_COLS][SUM_ROWS], const tile *t, scalar alpha, scalar beta) {
    FOR_EACH_SUM(i, j, 1) {
        sums[j][i] = scaled(alpha, sums[j][i]);
    }
    if (is_plain(t))
        store_plain(sums, t, beta);
    else
        store_guarded(sums, t, beta);
}
