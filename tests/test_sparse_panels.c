/* The product by panels of x: which matrices get it, its results, and doing without it. */

#include <stdio.h>
#include <string.h>

#include "support/intercept.h"
#include "support/intercept_sparse.h"
#include "support/sparse_object.h"

typedef enum structure { SORTED, ROUGHLY_SORTED, ONE_PANEL, CROWDED, STRUCTURES } structure;

/* No row uses a multiple of UNUSED_COLUMNS. */
enum { PANEL_BYTES = 36 << 10, LEAST_PER_UNIT = 32768, UNUSED_COLUMNS = 37 };

static int takes_panels(clm_handle h) {
    size_t group = 0;
    cl_ulong local_bytes = 0;
    clGetDeviceInfo(clm_device(h), CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof group, &group, NULL);
    clGetDeviceInfo(clm_device(h), CL_DEVICE_LOCAL_MEM_SIZE, sizeof local_bytes, &local_bytes, NULL);
    return group >= 256 && local_bytes >= 48 << 10;
}

/* It has just enough entries. Some rows are empty, and the last panel is not full. */
static sparse matrix_of(clm_handle h, clm_type type, structure kind) {
    cl_uint units = 0;
    clGetDeviceInfo(clm_device(h), CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    const clm_int panel = PANEL_BYTES / (clm_int)type_size(type),
                  cols = (kind == ONE_PANEL ? 1 : 5) * panel - 77,
                  mean = kind == SORTED      ? 700
                         : kind == ONE_PANEL ? 270
                                             : 300;
    sparse a = sparse_new(type, LEAST_PER_UNIT * (clm_int)units * 5 / 4 / mean + random_between(1, 31), cols);
    for (clm_int row = 0; row < a.rows; row++) {
        const clm_int length = row % 29 ? random_between(mean / 2, mean * 3 / 2) : 0,
                      reach = kind == CROWDED ? panel : cols;
        for (clm_int k = 0; k < length; k++) {
            const clm_int lag = kind == ROUGHLY_SORTED && k % 5 == 0 ? random_between(0, panel / 4) : 0,
                          col = (k + 1) * reach / length - 1 - lag;
            if (col > 0 && col % UNUSED_COLUMNS != 0)
                sparse_add(&a, row, col, random_number(type));
        }
    }
    return a;
}

static void check_structure(clm_handle h, clm_type type, structure kind) {
    const int base = (int)random_between(0, 1);
    test_case("%c matrix, structure %d, base %d", type_letter(type), kind, base);
    sparse a = matrix_of(h, type, kind);
    sparse_arrays arrays = sparse_upload(h, &a, 1, base);
    clm_sparse object = NULL;
    CHECK_OK(h, wrap_sparse(h, &a, &arrays, 1, base, &object));
    check_unused_columns(h, &a, object, UNUSED_COLUMNS);
    CHECK((strcmp(clm_last_kernel(h), "portable/csr_panels") == 0) == (kind != CROWDED && takes_panels(h)));
    change_sparse_values(h, &a, &arrays, object);
    check_sparse_mv(h, &a, object, CLM_NO_TRANS, random_number(type));
    if (kind == SORTED) {
        check_sparse_mm(h, &a, object, CLM_COL_MAJOR, CLM_NO_TRANS, 2);
        check_sparse_mm(h, &a, object, CLM_ROW_MAJOR, CLM_NO_TRANS, 2);
    }
    clm_sparse_destroy(object);
    operand_upload(&arrays.values);
    sparse_arrays_finish(&arrays);
    sparse_free(&a);
}

static void check_doing_without(clm_handle h) {
    test_case("a matrix does without panels when there is no room for them, and leaks nothing");
    sparse a = matrix_of(h, CLM_FLOAT, SORTED);
    sparse_arrays arrays = sparse_upload(h, &a, 1, 0);
    clm_sparse plain = NULL;
    CHECK_OK(h, clm_set_sparse_storage(h, CLM_STORAGE_CSR));
    CHECK_OK(h, wrap_sparse(h, &a, &arrays, 1, 0, &plain));
    CHECK_OK(h, clm_set_sparse_storage(h, CLM_STORAGE_FASTEST));
    check_unused_columns(h, &a, plain, UNUSED_COLUMNS);
    clm_sparse_destroy(plain);
    char kernel[64];
    snprintf(kernel, sizeof kernel, "%s", clm_last_kernel(h));
    CHECK(strcmp(kernel, "portable/csr_panels") != 0);
    const int fallbacks = count_sparse_fallbacks(h, &a, &arrays, UNUSED_COLUMNS, kernel);
    CHECK_THAT(fallbacks == 2, "%d of the panels' 2 buffers could be done without", fallbacks);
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
            if (t == 0 ? kind == ROUGHLY_SORTED || !test_is_small()
                       : kind == ROUGHLY_SORTED && !test_is_small())
                check_structure(h, types[t], (structure)kind);
    if (!test_is_small() && takes_panels(h))
        check_doing_without(h);
    clm_destroy(h);
    return test_finish();
}
