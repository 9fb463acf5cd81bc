// What is done once for a clm_sparse: validating its indices, and putting entries in order of rows.
//
// The sort is a radix sort, eight bits a pass. A work-item owns one run of the keys and one row of DIGITS
// counters, and moves its keys in order. So the sort is stable, and the order of every later sum is fixed.

#include "products.cl"

KERNEL void survey_indices(SPARSE_ARRAYS, int is_csr, global clmi_survey *result) {
    clmi_survey own = {INT_MAX, INT_MAX, INT_MAX, 0, 0, 0};
    FOR_EACH (entry, col_idx ? nnz : 0) {
        if (COLUMN(entry) >= cols)
            own.first_bad_col = min(own.first_bad_col, (int)entry);
        if (!is_csr && COO_ROW(entry) >= rows)
            own.first_bad_row = min(own.first_bad_row, (int)entry);
        if (!is_csr && entry > 0 && COO_ROW(entry) < COO_ROW(entry - 1))
            own.first_unsorted = min(own.first_unsorted, (int)entry);
        const int place = entry % 2 ? CLMI_ODD_PLACES : CLMI_EVEN_PLACES;
        own.row_places |= !is_csr && COO_ROW(entry) ? place : 0;
        own.col_places |= COLUMN(entry) ? place : 0;
    }
    FOR_EACH (row, is_csr ? rows + 1 : 0) {
        const long start = (long)ROW_POINTER[row] - base,
                   before = row ? (long)ROW_POINTER[row - 1] - base : 0;
        if (start < (row == rows ? nnz : before) || start > (row ? nnz : 0))
            own.first_bad_row = min(own.first_bad_row, (int)row);
        else
            own.longest_row = max(own.longest_row, (int)(start - before));
    }
    atomic_min(&result->first_bad_row, own.first_bad_row);
    atomic_min(&result->first_bad_col, own.first_bad_col);
    atomic_min(&result->first_unsorted, own.first_unsorted);
    atomic_max(&result->longest_row, own.longest_row);
    atomic_or(&result->row_places, own.row_places);
    atomic_or(&result->col_places, own.col_places);
}

// CSR to COO.
KERNEL void list_rows(SPARSE_ARRAYS, global int *row_idx) {
    int row = 0;
    FOR_EACH (entry, nnz) {
        if (ROW_START(row + 1) <= entry)
            row = row_of_entry(ROW_POINTER, base, entry, row, rows - 1);
        row_idx[entry] = row + base;
    }
}

// Sorted COO to CSR. A row starts after the last entry of the rows before it.
KERNEL void find_row_starts(SPARSE_ARRAYS, global int *row_ptr) {
    FOR_EACH (row, rows + 1)
        row_ptr[row] = row_of_entry(ROW_POINTER, base, row - 1, -1, nnz - 1) + 1 + base;
}

#define DIGITS 256
#define DIGIT(entry) (COO_ROW(entry) >> shift & (DIGITS - 1))

KERNEL void count_digits(SPARSE_ARRAYS, int shift, global int *counters) {
    global int *own = counters + get_global_id(0) * DIGITS;
    for (int digit = 0; digit < DIGITS; digit++)
        own[digit] = 0;
    FOR_OWN_RUN (entry, nnz)
        own[DIGIT(entry)]++;
}

// Each counter becomes the count of the runs before it, and one more row gets the totals.
KERNEL void accumulate_digits(SPARSE_ARRAYS, int runs, global int *counters) {
    FOR_EACH (digit, DIGITS) {
        int total = 0;
        // Many loads at once hide memory's latency.
        for (int run = 0; run < runs; run += 16) {
            int counts[16];
            EACH (k, 16)
                counts[k] = run + k < runs ? counters[(run + k) * DIGITS + digit] : 0;
            EACH (k, 16) {
                if (run + k < runs)
                    counters[(run + k) * DIGITS + digit] = total;
                total += counts[k];
            }
        }
        counters[runs * DIGITS + digit] = total;
    }
}

// `order` is each entry's first position, or NULL if none has moved yet.
KERNEL void move_by_digit(SPARSE_ARRAYS, int shift, global int *counters, global const int *order,
                          global int *new_rows, global int *new_order) {
    global int *own = counters + get_global_id(0) * DIGITS, *totals = counters + get_global_size(0) * DIGITS;
    for (int digit = 0, before = 0; digit < DIGITS; before += totals[digit++])
        own[digit] += before;
    FOR_OWN_RUN (entry, nnz) {
        const int place = own[DIGIT(entry)]++;
        new_rows[place] = ROW_POINTER[entry];
        new_order[place] = order ? order[entry] : entry;
    }
}

// Elements move as words, so that one program serves every type.
KERNEL void gather(SPARSE_ARRAYS, global const int *order, int words, global const int *source,
                   long source_offset, global int *target) {
    FOR_EACH (entry, nnz)
        for (int word = 0; word < words; word++)
            target[entry * words + word] = source[(source_offset + order[entry]) * words + word];
}
