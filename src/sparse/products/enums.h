// What the host shares with the sparse kernels.

#ifndef CLMI_SPARSE_PRODUCTS_ENUMS_H
#define CLMI_SPARSE_PRODUCTS_ENUMS_H

enum { CLMI_SLICE_ROWS = 32, CLMI_PIECE_LENGTH = 2048, CLMI_PANEL_BYTES = 36 << 10 };

// Whether some of the indices in even places are not zero, and likewise in odd places.
enum { CLMI_EVEN_PLACES = 1, CLMI_ODD_PLACES = 2 };

// What survey_indices finds. The first three are the largest int where there is none.
typedef struct clmi_survey {
    int first_bad_row, first_bad_col, first_unsorted, longest_row;
    int row_places, col_places;
} clmi_survey;

typedef struct clmi_slice_survey {
    unsigned slots, slots_with_halves[2], strays, stray_entries, pieces, placed_pieces;
} clmi_slice_survey;

#endif
