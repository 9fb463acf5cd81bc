// What the host shares with the kernels of the sparse product.

#ifndef CLMI_SPARSE_ALGEBRA_ENUMS_H
#define CLMI_SPARSE_ALGEBRA_ENUMS_H

// The passes over a product's terms.
enum { CLMI_COUNT_ENTRIES, CLMI_LIST_COLUMNS, CLMI_SUM_VALUES };

// A row in bin b gets 2^b work-items. A long row's columns fit no hash table. A giant row has so many terms
// that it gets the whole device.
enum { CLMI_LONG_BIN = 9, CLMI_GIANT_BIN, CLMI_BINS };

// Each work-item brings 2^CLMI_SLOT_BITS slots to its row's hash table, of which so many may be filled.
enum { CLMI_SLOT_BITS = 4, CLMI_KEYS_PER_LANE = 14 };

// To sum the values, each brings room for this many entries of the row.
enum { CLMI_SUMS_PER_LANE = 8 };

// What a launch of mark_columns does.
enum { CLMI_MARKS = 1, CLMI_COLLECTS = 2, CLMI_CLEARS = 4 };

// The lists of rows follow it in memory, from the last bin to the first.
typedef struct clmi_tally {
    int counts[CLMI_BINS], placed[CLMI_BINS];
    int thousands;  // of entries counted so far, in units of 1024
    int has_missed; // a term has no place in the pattern
} clmi_tally;

#endif
