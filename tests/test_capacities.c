/* Each of the library's fixed capacities can be filled, and one more is an error that names the limit. No
   public call goes that far, so this program has its own copy of the implementation, on the mock. */

#define CLMAGMA_LITE_IMPLEMENTATION
#define CLMAGMA_LITE_STATIC
#include "mock/driver.h"

static const char *const one_piece[] = {"text"};
static const clmi_source source = CLMI_SOURCE("sample.cl", one_piece);

static size_t built_marks;

static void measure_source(const char *text, const char *options) {
    (void)options;
    built_marks = strlen(strstr(text, ";;"));
}

static const clmi_kernel *kernel_with(clm_handle h, const clmi_source *from, int count, const char *name) {
    clmi_recipe recipe = clmi_recipe_for(from, "sample", CLM_FLOAT, 1);
    for (int i = 0; i < count; i++)
        clmi_define(&recipe, name, i);
    clmi_begin(h, "test");
    return clmi_get_kernel(h, &recipe);
}

static void check_recipes(clm_handle h) {
    test_case("a recipe's definitions");
    CHECK(kernel_with(h, &source, CLMI_MAX_DEFINES, "NAME"));
    CHECK(!kernel_with(h, &source, CLMI_MAX_DEFINES + 1, "NAME"));
    CHECK_REFUSED(h, h->status, CLM_ERROR_UNSUPPORTED, "definitions, and a recipe holds");

    test_case("the length of the build options");
    static char long_name[600];
    memset(long_name, 'N', sizeof long_name - 1);
    CHECK(kernel_with(h, &source, 1, long_name));
    CHECK(!kernel_with(h, &source, 2, long_name));
    CHECK_REFUSED(h, h->status, CLM_ERROR_UNSUPPORTED, "the build options of sample.cl are over");

    test_case("a source reaches the driver whole, or is refused");
    static const char marks[] = ";;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;";
    static const char *pieces[CLMI_MAX_PIECES];
    static const clmi_source long_source = CLMI_SOURCE("long.cl", pieces),
                             short_source = {"short.cl", pieces, 20};
    for (int i = 0; i < COUNT(pieces); i++)
        pieces[i] = marks + i;
    mock.on_build = measure_source;
    CHECK(kernel_with(h, &short_source, 0, NULL) && built_marks == 20 * strlen(marks) - 19 * 20 / 2);
    CHECK(!kernel_with(h, &long_source, 0, NULL));
    CHECK_REFUSED(h, h->status, CLM_ERROR_UNSUPPORTED, "long.cl has over 64 pieces");
    mock.on_build = NULL;
}

static void check_sparse_arguments(clm_handle h) {
    test_case("a sparse launch's arguments");
    static const clmi_sparse_arrays arrays = {.type = CLM_FLOAT};
    static const clmi_arg more[CLMI_SPARSE_MAX_ARGS];
    const clmi_kernel *kernel = kernel_with(h, &source, 0, NULL);
    int count = 0;
    mock.launch_count = 0;
    for (; !h->status && count <= COUNT(more); count++)
        clmi_launch_sparse(h, kernel, 1, &arrays, NULL, more, count);
    CHECK(count > 1 && mock.launch_count == count - 1);
    CHECK_REFUSED(h, h->status, CLM_ERROR_UNSUPPORTED, "33 arguments, and a launch holds 32");
}

static void check_tilings(clm_handle h) {
    test_case("a table's tilings");
    clmi_tiling rows[CLMI_MAX_TILINGS + 1];
    const clmi_matrix a = clmi_column_major(NULL, 0, 8);
    const clmi_gemm gemm = clmi_gemm_of(CLM_FLOAT, 8, 8, 8, clmi_scalar_d(1), a, a, clmi_scalar_d(0), a);
    for (int i = 0; i < COUNT(rows); i++)
        rows[i] = clmi_portable_tilings(&h->device, &gemm).rows[0];
    mock.launch_count = 0;
    clmi_begin(h, "test");
    CHECK(clmi_gemm_tiled(h, &gemm, clmi_list_of(rows, CLMI_MAX_TILINGS)) && !h->status);
    CHECK(clmi_gemm_tiled(h, &gemm, CLMI_TILINGS(rows)) && mock.launch_count == 1);
    CHECK_REFUSED(h, h->status, CLM_ERROR_UNSUPPORTED, "tilings, and the planner takes");
}

int main(void) {
    clm_handle h = mock_open(&mock_generic_gpu);
    check_recipes(h);
    check_sparse_arguments(h);
    check_tilings(h);
    clm_destroy(h);
    return test_finish();
}
