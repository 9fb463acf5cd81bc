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

// Summed so that the rows are constant offsets from the column's address.
INLINE global output *sum_target(const tile *t, uint i, uint j) {
    return t->c + sum_row(0) + sum_col(j) * t->ldc + (sum_row(i) - sum_row(0));
}

INLINE bool is_wanted(const tile *t, uint i, uint j) {
    const int col = sum_col(j), crossing = col + t->diagonal;
    const int first = t->part == CLMI_LOWER_PART ? crossing : 0;
    const int end = col >= t->cols ? 0 : t->part == CLMI_UPPER_PART ? min(t->rows, crossing + 1) : t->rows;
    return sum_row(i) >= first && sum_row(i) < end;
}

INLINE bool is_whole(const tile *t) {
    return t->rows == TILE_M && t->cols == TILE_N && t->part == CLMI_WHOLE;
}

INLINE bool has_aligned_columns(const tile *t) {
    return is_aligned(t->c, 16) && t->ldc * sizeof(output) % 16 == 0;
}

INLINE void activate_sums(scalar sums[SUM_COLS][SUM_ROWS], const tile *t) {
    if (activates(t->end))
        FOR_EACH_SUM(i, j, 1) {
            sums[j][i] = activated(t->end, sums[j][i]);
        }
}

#if SUMS_ARE_CHUNKS && !OUTPUT_IS_16_BIT
INLINE void store_whole(scalar sums[SUM_COLS][SUM_ROWS], const tile *t, scalar beta) {
    if (!is_zero(beta))
        FOR_EACH_SUM(i, j, CHUNK) {
            scalar old[CHUNK];
            unpack_chunk(old, *(global const chunk *)sum_target(t, i, j));
            EACH (e, CHUNK)
                sums[j][i + e] += scaled(beta, old[e]);
        }
    activate_sums(sums, t);
    FOR_EACH_SUM(i, j, CHUNK) {
        *(global chunk *)sum_target(t, i, j) = pack_chunk(sums[j] + i);
    }
}
#else
INLINE void store_whole(scalar sums[SUM_COLS][SUM_ROWS], const tile *t, scalar beta) {
    if (!is_zero(beta))
        FOR_EACH_SUM(i, j, 1) {
            sums[j][i] += scaled(beta, load_output(sum_target(t, i, j)));
        }
    activate_sums(sums, t);
    FOR_EACH_SUM(i, j, 1) {
        store_output(sum_target(t, i, j), sums[j][i]);
    }
}
#endif

#define SUM_COUNT (SUM_ROWS * SUM_COLS)
#define SUMS_PER_PASS (SUM_COUNT < 8 ? SUM_COUNT : SUM_COUNT < 128 ? 8 : 16)
#define SUM_AT(index) sums[(index) / SUM_ROWS][(index) % SUM_ROWS]

// Unrolled, the guards would take most of the kernel's build time. Registers cannot be indexed, so each pass
// stores the first few sums and then shifts the rest down.
INLINE void store_guarded(scalar sums[SUM_COLS][SUM_ROWS], const tile *t, scalar beta) {
    NO_UNROLL
    for (uint pass = 0; pass < SUM_COUNT / SUMS_PER_PASS; pass++) {
        global output *targets[SUMS_PER_PASS];
        bool wanted[SUMS_PER_PASS];
        scalar old[SUMS_PER_PASS];
        TILE_UNROLL
        for (uint e = 0; e < SUMS_PER_PASS; e++) {
            const uint i = (pass * SUMS_PER_PASS % SUM_ROWS + e) % SUM_ROWS;
            const uint j = pass * SUMS_PER_PASS / SUM_ROWS + e / SUM_ROWS;
            targets[e] = sum_target(t, i, j);
            wanted[e] = is_wanted(t, i, j);
            old[e] = wanted[e] && !is_zero(beta) ? load_output(targets[e]) : ZERO;
        }
        TILE_UNROLL
        for (uint e = 0; e < SUMS_PER_PASS; e++)
            if (wanted[e])
                store_output(targets[e], activated(t->end, SUM_AT(e) + scaled(beta, old[e])));
        TILE_UNROLL
        for (uint e = 0; e < SUM_COUNT - SUMS_PER_PASS; e++)
            SUM_AT(e) = SUM_AT(e + SUMS_PER_PASS);
    }
}

// It adds the bias too.
INLINE void scale_sums(scalar sums[SUM_COLS][SUM_ROWS], const tile *t, scalar alpha) {
    if (!IS_COMPLEX || !is_one(alpha))
        FOR_EACH_SUM(i, j, 1) {
            sums[j][i] = multiply(alpha, sums[j][i]);
        }
#ifdef IS_FUSED
    // Sums beyond the edge get the last bias, and are dropped later. With a branch for either way, compilers
    // merge the two, and then hold a bias for every sum.
    TILE_UNROLL
    for (int j = 0; j < SUM_COLS; j++) {
        const scalar bias =
            t->end.way == CLMI_BIAS_BY_COLS ? bias_at(t->end, min(sum_col(j), t->cols - 1)) : ZERO;
        TILE_UNROLL
        for (int i = 0; i < SUM_ROWS; i++)
            sums[j][i] += bias;
    }
    if (t->end.way != CLMI_BIAS_BY_ROWS)
        return;
    const ending own = moved(t->end, sum_row(0));
    TILE_UNROLL
    for (int i = 0; i < SUM_ROWS; i++) {
        const scalar bias = bias_at(own, min(sum_row(i) - sum_row(0), t->rows - 1 - sum_row(0)));
        TILE_UNROLL
        for (int j = 0; j < SUM_COLS; j++)
            sums[j][i] += bias;
    }
#endif
}

INLINE void store_sums(scalar sums[SUM_COLS][SUM_ROWS], const tile *t, scalar alpha, scalar beta) {
    scale_sums(sums, t, alpha);
    if (is_whole(t) && (!SUMS_ARE_CHUNKS || has_aligned_columns(t)))
        store_whole(sums, t, beta);
    else
        store_guarded(sums, t, beta);
}
