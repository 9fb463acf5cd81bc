// One work-item's walk through a share (see csr_shares.cl) from end to end, for BLOCK columns of X.

#include "csr_shares.cl"

// A block's columns past the last one repeat it, and are not stored.
#define ADD_TERM(sums, entry)                                                                                \
    if (COLUMN(entry) < cols) {                                                                              \
        UNROLL                                                                                               \
        for (int j = 0; j < BLOCK; j++)                                                                      \
            sums[j] = multiply_add(VALUE(entry), MATRIX_AT(x, COLUMN(entry), min(column + j, width - 1)),    \
                                   sums[j]);                                                                 \
    } else                                                                                                   \
        sums[0] = STRAY_TERM

#define WALK_SHARE(share, column)                                                                            \
    walk_share(PASS_PRODUCT, share_count, stride, starts, starts_offset, carries, carries_offset, share,     \
               column)

INLINE void walk_share(PRODUCT, SHARES, int share, int column) {
    const int first_row = FIRST_ROW(share), end_row = FIRST_ROW(share + 1),
              end_entry = FIRST_ENTRY(share + 1);
    long entry = max(FIRST_ENTRY(share), ROW_START(first_row));
    for (long row = first_row; row <= end_row; row++) {
        const long end = row < end_row ? min(ROW_START(row + 1), end_entry) : end_entry;
        // Two sums halve the chain of dependent additions.
        scalar even[BLOCK] = {ZERO}, odd[BLOCK] = {ZERO};
        if (BANKS_SUMS && end - entry > 2 * RUN_LENGTH) {
            scalar totals[BLOCK] = {ZERO};
            while (end - entry > RUN_LENGTH) {
                NO_UNROLL
                for (const long stop = entry + RUN_LENGTH; entry < stop; entry += 2) {
                    ADD_TERM(even, entry);
                    ADD_TERM(odd, entry + 1);
                }
                for (int j = 0; j < BLOCK; j++) {
                    even[j] += odd[j];
                    odd[j] = ZERO;
                    bank(&totals[j], &even[j]);
                }
            }
            for (int j = 0; j < BLOCK; j++)
                even[j] += totals[j];
        }
        NO_UNROLL
        for (; entry + 1 < end; entry += 2) {
            ADD_TERM(even, entry);
            ADD_TERM(odd, entry + 1);
        }
        if (entry < end) {
            ADD_TERM(even, entry);
            entry++;
        }
        EACH (j, BLOCK) {
            if (column + j >= width)
                break;
            if (row < end_row && (row > first_row || !carries))
                update(&MATRIX_AT(y, row, column + j), alpha, even[j] + odd[j], beta);
            else if (row < end_row)
                CARRY_IN(share, column + j) = even[j] + odd[j];
            else if (carries)
                CARRY_OUT(share, column + j) = even[j] + odd[j];
        }
    }
}
