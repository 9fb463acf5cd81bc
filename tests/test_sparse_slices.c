/* The sliced form of a clm_sparse: which matrices get it, its products, and doing without it. */

#include <string.h>

#include "support/intercept.h"
#include "support/intercept_sparse.h"
#include "support/sparse_object.h"

/* A grid needs no offsets, a band 16-bit ones, and a scattered part 32-bit ones. */
typedef enum structure { MIXED, STRAYS, GRID, BAND, SMALL, SCATTERED, UNEVEN, STRUCTURES } structure;

enum { FAR = 70000, PIECE = 2048 };

/* No row uses the column 0, nor any other multiple of this. */
enum { UNUSED_COLUMNS = 37 };

static void add(sparse *a, clm_int row, clm_int col) {
    if (col >= 0 && col < a->cols && col % UNUSED_COLUMNS != 0)
        sparse_add(a, row, col, random_number(a->type));
}

static void add_row(sparse *a, clm_int row, structure kind) {
    static const int neighbours[] = {-50, -1, 0, 1, 50, FAR};
    if (kind == GRID) {
        for (int i = 0; i < COUNT(neighbours); i++)
            add(a, row, row + neighbours[i]);
        return;
    }
    clm_int length = kind == UNEVEN ? (row % 32 == 5 ? 30 : 1) : row % 29 ? random_between(3, 9) : 0;
    if (kind == STRAYS && (row == 33 || row == 34 || row == a->rows - 1))
        length = row == 33 ? 400 : (row == 34 ? 2 : 1) * PIECE + 500;
    if (kind == SMALL && row % 100 == 1)
        length = 700;
    for (; length > 0; length--)
        add(a, row, kind == BAND ? row + random_between(-40, 40) : random_between(0, a->cols - 1));
}

/* Unless it is small, it has just enough rows for slices. The last slice is not full. */
static sparse matrix_of(clm_handle h, clm_type type, structure kind) {
    static const structure parts[] = {GRID, SCATTERED, BAND, GRID, BAND};
    cl_uint units = 0;
    clGetDeviceInfo(clm_device(h), CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    const clm_int rows = (kind == SMALL ? 224 : 256 * (clm_int)units) + random_between(1, 31);
    sparse a = sparse_new(type, rows, rows + (kind == BAND || kind == STRAYS ? 0 : FAR));
    for (clm_int row = 0; row < rows; row++)
        add_row(&a, row, kind == MIXED ? parts[row / 96 % COUNT(parts)] : kind);
    return a;
}

static void check_structure(clm_handle h, clm_type type, structure kind) {
    const int is_csr = kind == GRID || kind == MIXED || random_between(0, 1),
              base = (int)random_between(0, 1);
    test_case("%s %c matrix, structure %d, csr %d, base %d", clm_kernel_family(h), type_letter(type), kind,
              is_csr, base);
    sparse a = matrix_of(h, type, kind);
    if (!is_csr)
        sparse_shuffle(&a);
    sparse_arrays arrays = sparse_upload(h, &a, is_csr, base);
    clm_sparse object = NULL;
    CHECK_OK(h, wrap_sparse(h, &a, &arrays, is_csr, base, &object));
    check_unused_columns(h, &a, object, UNUSED_COLUMNS);
    cl_device_type device = 0;
    clGetDeviceInfo(clm_device(h), CL_DEVICE_TYPE, sizeof device, &device, NULL);
    const int is_sliced = kind < SMALL || (kind == SMALL && device != CL_DEVICE_TYPE_CPU);
    CHECK_KERNEL(h, is_sliced ? "portable/sliced" : share_kernel_of(h));
    change_sparse_values(h, &a, &arrays, object);
    check_sparse_mv(h, &a, object, CLM_NO_TRANS, random_number(type));
    if (kind == STRAYS)
        check_sparse_mm(h, &a, object, CLM_COL_MAJOR, CLM_NO_TRANS, 5);
    clm_sparse_destroy(object);
    operand_upload(&arrays.values);
    sparse_arrays_finish(&arrays);
    sparse_free(&a);
}

static void check_doing_without(clm_handle h) {
    sparse a = matrix_of(h, CLM_FLOAT, BAND);
    sparse_arrays arrays = sparse_upload(h, &a, 1, 0);
    clm_sparse object = NULL;

    test_case("slices can be declined");
    CHECK_REFUSED(h, clm_set_sparse_storage(h, (clm_sparse_storage)2), CLM_ERROR_INVALID_ARGUMENT,
                  "storage is 2");
    CHECK_OK(h, clm_set_sparse_storage(h, CLM_STORAGE_CSR));
    CHECK_OK(h, wrap_sparse(h, &a, &arrays, 1, 0, &object));
    CHECK_OK(h, clm_set_sparse_storage(h, CLM_STORAGE_FASTEST));
    check_sparse_mv(h, &a, object, CLM_NO_TRANS, 1);
    CHECK_KERNEL(h, share_kernel_of(h));
    clm_sparse_destroy(object);

    test_case("a matrix does without slices when there is no room for them, and leaks nothing");
    const int fallbacks = count_sparse_fallbacks(h, &a, &arrays, UNUSED_COLUMNS, share_kernel_of(h));
    CHECK_THAT(fallbacks == 3, "%d of the slices' 3 buffers could be done without", fallbacks);
    sparse_arrays_finish(&arrays);
    sparse_free(&a);
}

int main(void) {
    clm_destroy(test_open(NULL));
    clm_desc desc = intercept_desc();
    clm_handle h = NULL;
    desc.kernels = "portable";
    test_require(clm_create(&desc, &h) == CLM_OK, "creating a handle");
    clm_type types[4];
    for (int t = 0, count = test_types(h, types); t < count; t++)
        for (int kind = 0; kind < STRUCTURES; kind++)
            if (t == 0 ? kind <= STRAYS || !test_is_small()
                       : kind <= STRAYS && t == count - 1 && !test_is_small())
                check_structure(h, types[t], (structure)kind);
    if (!test_is_small())
        check_doing_without(h);
    clm_destroy(h);
    return test_finish();
}
