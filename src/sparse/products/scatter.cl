// y += alpha A x for COO, or alpha A^T x for CSR. A work-group owns consecutive entries, and takes them in
// `rounds` of BATCH, so that a large CSR matrix needs few searches through all its rows.
//
// Thousands of work-items retrying on one element of y would take quadratic time. So the group first chains
// its terms into lists by a hash of their target, and each list adds its runs of equal targets at once.

#include "atomics.cl"

#define BATCH (GROUP * PER_ITEM)

// A native addition need not read the sum, so it is dithered only for a busy element of y: if the mean has
// this many terms in all, or if the element has this many in one batch.
#ifdef HAS_SPARSE_PTX
#define BUSY_MEAN 1024
#define BUSY_RUN 8
#else
#define BUSY_MEAN 1
#define BUSY_RUN 1
#define join_neighbours(term, target) true
#define is_in_order(target) false
#endif

KERNEL void sparse_scatter(PACKED_PRODUCT, int is_csr, int rounds) {
    UNPACK_PRODUCT;
    local scalar terms[BATCH];
    local int targets[BATCH], next[BATCH], heads[BATCH];
    const int item = get_local_id(0), first = get_group_id(0) * rounds * BATCH;
    const int count = min(rounds * BATCH, nnz - first);
    // Entries before the first row and after the last are given the rows -1 and `rows`.
    const int low = is_csr ? row_of_entry(ROW_POINTER, base, first, -1, rows) : 0;
    const int high = is_csr ? row_of_entry(ROW_POINTER, base, first + count - 1, -1, rows) : 0;
    const bool all_are_busy = nnz / BUSY_MEAN >= (is_csr ? cols : rows);
    for (int k = item; k < BATCH; k += GROUP)
        heads[k] = -1;

    for (int done = 0; done < count; done += BATCH) {
        scalar own_terms[PER_ITEM];
        uint own_rows[PER_ITEM], own_cols[PER_ITEM];
        EACH (i, PER_ITEM) {
            const int entry = first + min(done + i * GROUP + item, count - 1);
            own_terms[i] = conjugate_if(conjugated, stream_value(values + values_offset + entry, 1));
            own_cols[i] = (uint)stream_index(col_idx + col_idx_offset + entry, 1) - base;
            own_rows[i] = is_csr ? low : (uint)stream_index(ROW_POINTER + entry, 1) - base;
        }
        // The search of row_of_entry, in steps that all entries take together, so that their loads overlap.
        for (int span = high - low; span > 0; span /= 2) {
            EACH (i, PER_ITEM) {
                const int entry = first + min(done + i * GROUP + item, count - 1);
                const int middle = own_rows[i] + (span - span / 2);
                own_rows[i] = ROW_POINTER[middle] <= entry + base ? middle : own_rows[i];
            }
        }
        int own_targets[PER_ITEM];
        EACH (i, PER_ITEM) {
            const bool exists = done + i * GROUP + item < count && (own_rows[i] < rows || !is_csr);
            const bool is_valid = own_rows[i] < rows && own_cols[i] < cols;
            const int source = !is_valid ? 0 : is_csr ? own_rows[i] : own_cols[i];
            own_targets[i] = !exists ? -1 : !is_valid ? 0 : is_csr ? own_cols[i] : own_rows[i];
            own_terms[i] = multiply(is_valid ? own_terms[i] : STRAY_TERM, MATRIX_AT(x, source, 0));
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        EACH (i, PER_ITEM) {
            const int k = i * GROUP + item, target = own_targets[i];
            const bool is_spread = !is_csr && is_in_order(target);
            if (!join_neighbours(&own_terms[i], target) || target < 0)
                continue;
            if (is_spread) {
                add_atomically(&MATRIX_AT(y, target, 0), scaled(alpha, own_terms[i]), (uint)first + done + k,
                               all_are_busy);
            } else {
                terms[k] = own_terms[i];
                targets[k] = target;
                next[k] = atomic_xchg(&heads[((uint)target + (uint)target / BATCH * 37) % BATCH], k);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        for (int list = item; list < BATCH; list += GROUP) {
            for (int k = heads[list]; k >= 0;) {
                const int target = targets[k];
                scalar sum = ZERO;
                int run = 0;
                for (; k >= 0 && targets[k] == target; k = next[k], run++)
                    sum += terms[k];
                add_atomically(&MATRIX_AT(y, target, 0), scaled(alpha, sum), (uint)first + done + k,
                               all_are_busy || run >= BUSY_RUN);
            }
            heads[list] = -1;
        }
    }
}
