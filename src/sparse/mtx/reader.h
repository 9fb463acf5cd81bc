/* The Matrix Market format: a banner, a size line, and an entry on each further line. */

#ifndef CLMI_SPARSE_MTX_READER_H
#define CLMI_SPARSE_MTX_READER_H

#include "../../core/core.h"
#include "../products/products.h"
#include "api.h"
#include "decimal.h"
#include "entries.h"
#include "lines.h"
#include "sort.h"

enum { CLMI_MTX_REAL, CLMI_MTX_INTEGER, CLMI_MTX_COMPLEX, CLMI_MTX_PATTERN };
enum { CLMI_MTX_GENERAL, CLMI_MTX_SYMMETRIC, CLMI_MTX_SKEW, CLMI_MTX_HERMITIAN };

typedef struct clmi_mtx_reader {
    clm_mtx matrix;
    int is_array, field, symmetry;
    clm_int declared;            /* lines of entries */
    long long triangle_lines[2]; /* where the first entry below and above the diagonal was */
    clmi_entries entries;
    clmi_powers powers;
    clmi_lines lines;
} clmi_mtx_reader;

/* The three arrays are one allocation. */
CLMI_SHARED void clmi_free_mtx(clm_mtx *matrix) {
    if (matrix->values)
        matrix->release(matrix->user, matrix->values);
    memset(matrix, 0, sizeof *matrix);
}

/* The position of the next word among the names, which end with NULL. */
CLMI_SHARED int clmi_mtx_choice(clmi_lines *lines, const char *what, const char *const *names,
                                const char *choices) {
    const clmi_word word = clmi_take_word(lines);
    for (int i = 0; names[i]; i++)
        if (clmi_equals_folded(word.text, names[i]))
            return i;
    clmi_refuse_line(lines, "the banner's %s is \"%s\", and must be %s", what, word.text, choices);
    return 0;
}

/* Leaves the cursor after "%%MatrixMarket matrix". Comments may come before that, and one % will do. */
static int clmi_find_banner(clmi_lines *lines) {
    while (clmi_next_line(lines) && clmi_ends_data(*lines->cursor)) {
        const int is_double_mark = *lines->cursor == '%' && lines->cursor[1] == '%';
        while (*lines->cursor == '%' || clmi_is_blank(*lines->cursor))
            lines->cursor++;
        const clmi_word first = clmi_take_word(lines), object = clmi_take_word(lines);
        if (!clmi_equals_folded(first.text, "matrixmarket"))
            continue;
        if (clmi_equals_folded(object.text, "matrix"))
            return 1;
        if (is_double_mark)
            clmi_refuse_line(lines, "the banner's object is \"%s\", and must be matrix", object.text);
    }
    clmi_refuse_line(lines, "%s, such as \"%%%%MatrixMarket matrix coordinate real general\"",
                     lines->number ? "the text does not begin with a banner"
                                   : "the text is empty, and needs a banner");
    return 0;
}

static void clmi_read_banner(clmi_mtx_reader *reader) {
    static const char *const formats[] = {"coordinate", "array", NULL};
    /* The last two are what some programs write for the first two. */
    static const char *const fields[] = {"real",   "integer",          "complex", "pattern",
                                         "double", "unsigned-integer", NULL};
    static const char *const symmetries[] = {"general", "symmetric", "skew-symmetric", "hermitian", NULL};
    clmi_lines *lines = &reader->lines;
    clm_mtx *matrix = &reader->matrix;
    if (!clmi_find_banner(lines))
        return;
    reader->is_array = clmi_mtx_choice(lines, "format", formats, "coordinate or array");
    reader->field = clmi_mtx_choice(lines, "field", fields, "real, integer, complex or pattern") % 4;
    reader->symmetry =
        clmi_mtx_choice(lines, "symmetry", symmetries, "general, symmetric, skew-symmetric or hermitian");
    matrix->format = formats[reader->is_array];
    matrix->field = fields[reader->field];
    matrix->symmetry = symmetries[reader->symmetry];
    if (reader->is_array && reader->field == CLMI_MTX_PATTERN)
        clmi_refuse_line(lines, "an array has values, so its field cannot be pattern");
    if (matrix->desc.type == CLM_MTX_OWN_TYPE)
        matrix->desc.type = reader->field == CLMI_MTX_COMPLEX ? CLM_COMPLEX_DOUBLE : CLM_DOUBLE;
    if (reader->field == CLMI_MTX_COMPLEX && !clmi_is_complex(matrix->desc.type))
        clmi_refuse(lines->h, CLM_ERROR_INVALID_ARGUMENT, "type",
                    "the matrix is complex, and type is real: its imaginary parts would be lost");
}

/* The word at the cursor is not a finite decimal number. It may still spell an infinity or a NaN. */
CLMI_SHARED double clmi_mtx_odd_number(clmi_lines *lines, const char *what, int is_too_large) {
    const clmi_word word = clmi_take_word(lines);
    const char *name = word.text + (word.text[0] == '+' || word.text[0] == '-');
    const int is_nan = clmi_equals_folded(name, "nan");
    if (is_nan || clmi_equals_folded(name, "inf") || clmi_equals_folded(name, "infinity"))
        return strtod(is_nan ? "nan" : word.text[0] == '-' ? "-inf" : "inf", NULL);
    if (!word.text[0])
        clmi_refuse_line(lines, "the line ends before its %s%s", what,
                         lines->is_drained && lines->cursor + 1 == lines->end ? ": is the text cut short?"
                                                                              : "");
    clmi_refuse_line(lines, "the %s \"%s\" is %s%s", what, word.text,
                     is_too_large ? "too large for the type" : "not a number",
                     strpbrk(word.text, ",;")
                         ? ": use a decimal point, not a decimal comma, and blanks between numbers"
                         : "");
    return 0;
}

CLMI_SHARED double clmi_mtx_number(clmi_mtx_reader *reader, const char *what, int is_single) {
    clmi_lines *lines = &reader->lines;
    double value = 0;
    const char *end = clmi_read_decimal(&reader->powers, lines->cursor, is_single, &value);
    if (end == lines->cursor || !clmi_ends_word(*end) || !clmi_is_finite(value))
        return clmi_mtx_odd_number(lines, what, !clmi_is_finite(value));
    lines->cursor = end;
    clmi_skip_blanks(lines);
    return value;
}

/* Takes any spelling of a whole number, such as 1.0e+01. */
CLMI_SHARED clm_int clmi_mtx_integer(clmi_mtx_reader *reader, const char *what, clm_int least, clm_int most) {
    clmi_lines *lines = &reader->lines;
    const char *const start = lines->cursor;
    const double number = clmi_mtx_number(reader, what, 0);
    if (number >= (double)least && number <= (double)most && number == (double)(clm_int)number)
        return (clm_int)number;
    lines->cursor = start;
    const clmi_word word = clmi_take_word(lines);
    clmi_refuse_line(lines, "the %s is %s, and must be a whole number from %lld to %lld", what, word.text,
                     (long long)least, (long long)most);
    return least;
}

/* The result is zero-based. Plain digits take a quick path. */
CLMI_INLINE clm_int clmi_mtx_index(clmi_mtx_reader *reader, const char *what, clm_int count) {
    uint64_t value = 0;
    const char *text = clmi_read_few_digits(reader->lines.cursor, &value);
    for (; clmi_is_digit(*text) && value <= (uint64_t)count; text++)
        value = value * 10 + (uint64_t)(*text - '0');
    if (value - 1 >= (uint64_t)count || !clmi_ends_word(*text))
        return clmi_mtx_integer(reader, what, 1, count) - 1;
    reader->lines.cursor = text;
    clmi_skip_blanks(&reader->lines);
    return (clm_int)value - 1;
}

CLMI_SHARED void clmi_mtx_end_line(clmi_mtx_reader *reader) {
    if (clmi_ends_data(*reader->lines.cursor))
        return;
    const clmi_word word = clmi_take_word(&reader->lines);
    clmi_refuse_line(&reader->lines, "\"%s\" is one word more than the banner's \"%s %s\" allows here",
                     word.text, reader->matrix.format, reader->matrix.field);
}

static void clmi_read_size_line(clmi_mtx_reader *reader) {
    clmi_lines *lines = &reader->lines;
    if (!clmi_next_data_line(lines)) {
        clmi_refuse_line(lines, "the text ends before the size line");
        return;
    }
    const clm_int rows = reader->matrix.desc.rows =
        clmi_mtx_integer(reader, "number of rows", 0, CLMI_SPARSE_LIMIT);
    const clm_int cols = reader->matrix.desc.cols =
        clmi_mtx_integer(reader, "number of columns", 0, CLMI_SPARSE_LIMIT);
    if (!reader->is_array)
        reader->declared = clmi_mtx_integer(reader, "number of entries", 0, CLMI_SPARSE_LIMIT);
    else if (reader->symmetry == CLMI_MTX_GENERAL)
        reader->declared = rows * cols;
    else
        reader->declared = rows * (rows + (reader->symmetry == CLMI_MTX_SKEW ? -1 : 1)) / 2;
    clmi_mtx_end_line(reader);
    if (reader->symmetry != CLMI_MTX_GENERAL && rows != cols)
        clmi_refuse_line(lines, "a %s matrix must be square, not %lld x %lld", reader->matrix.symmetry,
                         (long long)rows, (long long)cols);
    if (reader->is_array && rows * cols > CLMI_SPARSE_LIMIT)
        clmi_refuse_line(lines, "an array of %lld x %lld has more than the limit of %d entries",
                         (long long)rows, (long long)cols, CLMI_SPARSE_LIMIT);
}

CLMI_SHARED void clmi_add_entry(clmi_mtx_reader *reader, uint64_t key, double re, double im) {
    clmi_entries *entries = &reader->entries;
    if (entries->count == entries->capacity) {
        if (entries->count == CLMI_SPARSE_LIMIT)
            clmi_refuse_line(&reader->lines, "with their mirror images, the entries pass the limit of %d",
                             CLMI_SPARSE_LIMIT);
        clmi_reserve_entries(reader->lines.h, entries,
                             (uint64_t)clmi_min(2 * (clm_int)entries->count + 1024, CLMI_SPARSE_LIMIT));
        if (entries->count == entries->capacity)
            return;
    }
    clmi_entry_word *entry = entries->words + entries->count++ * entries->width;
    /* In this order, the parts that an entry lacks are overwritten. */
    entry[entries->width - 1].part = im;
    entry[entries->width / 2].part = re;
    entry[0].key = key;
}

/* Reads the rest of an entry's line. */
static void clmi_read_value(clmi_mtx_reader *reader, clm_int row, clm_int col) {
    const int is_single = !clmi_is_double(reader->matrix.desc.type), symmetry = reader->symmetry;
    const double re = reader->field == CLMI_MTX_PATTERN ? 1 : clmi_mtx_number(reader, "value", is_single);
    const double im =
        reader->field == CLMI_MTX_COMPLEX ? clmi_mtx_number(reader, "imaginary part", is_single) : 0;
    clmi_mtx_end_line(reader);
    clmi_add_entry(reader, clmi_entry_key(&reader->entries, row, col, 0), re, im);
    if (symmetry == CLMI_MTX_SKEW && row == col && (re != 0 || im != 0))
        clmi_refuse_line(&reader->lines, "the diagonal of a skew-symmetric matrix must be zero");
    if (symmetry == CLMI_MTX_GENERAL || row == col)
        return;
    clmi_add_entry(reader, clmi_entry_key(&reader->entries, col, row, 1),
                   symmetry == CLMI_MTX_SKEW ? -re : re, symmetry == CLMI_MTX_SYMMETRIC ? im : 0 - im);
    if (!reader->triangle_lines[row < col])
        reader->triangle_lines[row < col] = reader->lines.number;
}

/* An array goes down each column, from the diagonal or from below it if there is a symmetry. */
static void clmi_read_entries(clmi_mtx_reader *reader, uint64_t text_bytes) {
    clmi_lines *lines = &reader->lines;
    const clm_sparse_desc *desc = &reader->matrix.desc;
    const int is_mirrored = reader->symmetry != CLMI_MTX_GENERAL, is_skew = reader->symmetry == CLMI_MTX_SKEW;
    const clm_int text_holds = (clm_int)(text_bytes / (reader->is_array ? 2 : 4));
    reader->entries.width = reader->field == CLMI_MTX_PATTERN && !is_skew ? 1
                            : clmi_is_complex(desc->type)                 ? 3
                                                                          : 2;
    reader->entries.row_shift = 65 - clmi_leading_zeros((uint64_t)desc->cols | 1);
    clmi_reserve_entries(
        lines->h, &reader->entries,
        (uint64_t)clmi_min(clmi_min(reader->declared, text_holds) << is_mirrored, CLMI_SPARSE_LIMIT));
    clm_int count = 0, row = is_skew - 1, col = 0;
    for (; count < reader->declared && clmi_next_data_line(lines); count++) {
        if (!reader->is_array) {
            row = clmi_mtx_index(reader, "row index", desc->rows);
            col = clmi_mtx_index(reader, "column index", desc->cols);
        } else if (++row == desc->rows) {
            col++;
            row = is_mirrored ? col + is_skew : 0;
        }
        clmi_read_value(reader, row, col);
    }
    if (count < reader->declared)
        clmi_refuse_line(lines, "the text is cut short: it ends after %lld of its %lld entries",
                         (long long)count, (long long)reader->declared);
    if (clmi_next_data_line(lines))
        clmi_refuse_line(lines, "there are more entries than the %lld that the size line gives",
                         (long long)count);
}

/* Giving both triangles would double the matrix without a word. */
static void clmi_finish_matrix(clmi_mtx_reader *reader) {
    const uint64_t twice = clmi_merge_entries(reader->lines.h, &reader->entries, &reader->matrix);
    if (!twice)
        return;
    const int row = clmi_key_row(twice, reader->entries.row_shift) + 1;
    const int col = clmi_key_col(twice, reader->entries.row_shift) + 1;
    reader->lines.number = clmi_max(reader->triangle_lines[0], reader->triangle_lines[1]);
    clmi_refuse_line(
        &reader->lines,
        "a second triangle begins here, and both (%d, %d) and (%d, %d) are given: a %s matrix lists "
        "one of each pair, a general one both",
        row, col, col, row, reader->matrix.symmetry);
}

CLMI_SHARED void clmi_read_mtx(clm_handle h, const char *path, void *file, const void *text, uint64_t bytes,
                               clm_type type, clm_mtx *out) {
    clmi_mtx_reader *reader = (clmi_mtx_reader *)clmi_allocate(h, sizeof *reader);
    if (!reader)
        return;
    memset(reader, 0, offsetof(clmi_mtx_reader, lines) + offsetof(clmi_lines, buffer));
    clmi_lines *lines = &reader->lines;
    lines->h = h;
    lines->path = path;
    lines->file = file;
    lines->memory = (const char *)text;
    lines->bytes_left = bytes;
    lines->cursor = lines->end = lines->filled = lines->buffer;
    reader->matrix.desc.type = type;
    reader->matrix.desc.format = CLM_COO;
    reader->matrix.release = h->settings.release;
    reader->matrix.user = h->settings.user;
    clmi_tabulate_powers(&reader->powers);

    clmi_read_banner(reader);
    clmi_read_size_line(reader);
    clmi_read_entries(reader, bytes);
    clmi_finish_matrix(reader);
    if (h->status)
        clmi_free_mtx(&reader->matrix);
    *out = reader->matrix;
    clmi_release(h, reader->entries.words);
    clmi_release(h, reader);
}

#endif
