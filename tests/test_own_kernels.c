#define _POSIX_C_SOURCE 200809L

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/harness.h"

static const char source[] =
    "kernel void scale(int n, float factor, global float *data) {\n"
    "    if (get_global_id(0) < n) data[get_global_id(0)] *= factor + BIAS;\n"
    "}\n"
    "kernel void mixed(global long *out, long first, int2 pair, local long *shared, global int *absent) {\n"
    "    shared[0] = first + pair.x * pair.y + (absent == 0);\n"
    "    const size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);\n"
    "    out[x + 2 * y + 6 * z] = shared[0] + x + 10 * y + 100 * z;\n"
    "}\n"
    "#ifndef ANY_GROUP\n"
    "kernel __attribute__((reqd_work_group_size(1, 1, 1))) void count(global int *out) {\n"
    "    out[0] = get_num_groups(0);\n"
    "}\n"
    "#endif\n";

static cl_kernel build(clm_handle h, const char *name) {
    cl_kernel kernel = NULL;
    test_require(!clm_build_kernel(h, source, "-DBIAS=1", name, &kernel), clm_last_message(h));
    return kernel;
}

static cl_program program_of(cl_kernel kernel) {
    cl_program program = NULL;
    clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, NULL);
    return program;
}

static size_t group_for(clm_handle h, cl_kernel kernel) {
    size_t limit = 1;
    clGetKernelWorkGroupInfo(kernel, clm_device(h), CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL);
    return limit < 8 ? limit : 8;
}

static void check_scale(clm_handle h, cl_kernel scale) {
    enum { N = 13, ROOM = 16 };
    float got[ROOM];
    cl_mem data = NULL;
    CHECK_OK(h, clm_salloc(h, ROOM, &data));
    CHECK_OK(h, clm_sfill(h, ROOM, 2, data, 0, 1));
    const clm_arg args[] = {clm_arg_int(N), clm_arg_float(4), clm_arg_buffer(data)};
    const clm_range rounded = {1, {N}, {group_for(h, scale)}, 1}, exact = {1, {N}, {0}, 0},
                    empty = {2, {N, 0}, {0}, 0};
    CHECK_OK(h, clm_launch(h, scale, &rounded, COUNT(args), args));
    CHECK_OK(h, clm_launch(h, scale, &exact, COUNT(args), args));
    CHECK_OK(h, clm_launch(h, scale, &empty, COUNT(args), args));
    const clm_arg swapped[] = {clm_arg_int(N), clm_arg_buffer(data), clm_arg_float(4)};
    CHECK_REFUSED(
        h, clm_launch(h, scale, &exact, COUNT(swapped), swapped), CLM_ERROR_INVALID_ARGUMENT,
        "factor (argument 1 of scale) is declared float: pass it with clm_arg_float, not clm_arg_buffer");
    CHECK_OK(h, clm_sget_vector(h, ROOM, data, 0, 1, got, 1));
    for (int i = 0; i < ROOM; i++)
        CHECK(got[i] == (i < N ? 50 : 2));
    clm_free(data);
}

static void check_other_arguments(clm_handle h, cl_kernel scale) {
    test_case("every kind of argument, in three dimensions, from the same program");
    cl_kernel mixed = build(h, "mixed"), count = build(h, "count");
    CHECK(program_of(mixed) == program_of(scale));
    const cl_int pair[2] = {3, 5};
    const cl_long first = (cl_long)1 << 40;
    cl_long got[24];
    cl_int groups = 0;
    cl_mem out = NULL;
    CHECK_OK(h, clm_lalloc(h, COUNT(got), &out));
    clm_arg args[] = {clm_arg_buffer(out), clm_arg_long(first), clm_arg_bytes(pair, sizeof pair),
                      clm_arg_local(8), clm_arg_buffer(NULL)};
    const clm_range cube = {3, {2, 3, 4}, {1, 1, 1}, 0}, one = {1, {1}, {0}, 0};
    CHECK_OK(h, clm_launch(h, mixed, &cube, COUNT(args), args));
    CHECK_OK(h, clm_lget_vector(h, COUNT(got), out, 0, 1, got, 1));
    for (int i = 0; i < COUNT(got); i++)
        CHECK(got[i] - first == 16 + i % 2 + 10 * (i / 2 % 3) + 100 * (i / 6));

    test_case("a required work-group size is the default");
    CHECK_OK(h, clm_launch(h, count, &one, 1, args));
    CHECK_OK(h, clm_iget_vector(h, 1, out, 0, 1, &groups, 1));
    CHECK(groups == 1);

    test_case("local memory is not a buffer");
    args[3] = clm_arg_buffer(out);
    CHECK_REFUSED(h, clm_launch(h, mixed, &cube, COUNT(args), args), CLM_ERROR_INVALID_ARGUMENT,
                  "with clm_arg_local");
    clm_free(out);
    clReleaseKernel(mixed);
    clReleaseKernel(count);
}

static void check_refused_launches(clm_handle h, cl_kernel scale) {
    test_case("refused launches");
    clm_handle other = test_open(NULL);
    cl_mem data = NULL, foreign = NULL;
    test_require(!clm_salloc(h, 1, &data) && !clm_salloc(other, 1, &foreign), "buffers");
    const clm_arg right[] = {clm_arg_int(0), clm_arg_float(4), clm_arg_buffer(data), clm_arg_int(0)};
    const clm_range one = {1, {1}, {0}, 0};
    const clm_arg unmade = {0};
    const struct {
        clm_arg arg;
        int index;
        clm_status status;
        const char *name, *text;
    } wrong[] = {
        {clm_arg_long(0), 2, CLM_ERROR_INVALID_ARGUMENT, "data", "with clm_arg_buffer, not clm_arg_long"},
        {clm_arg_float(0), 0, CLM_ERROR_INVALID_ARGUMENT, "n", "with clm_arg_int, not clm_arg_float"},
        {clm_arg_double(0), 1, CLM_ERROR_INVALID_ARGUMENT, "factor", "not clm_arg_double"},
        {clm_arg_bytes("12345678", 8), 0, CLM_ERROR_INVALID_ARGUMENT, "n", "not clm_arg_bytes"},
        {clm_arg_bytes(NULL, 4), 0, CLM_ERROR_INVALID_ARGUMENT, "n", "n is NULL"},
        {unmade, 0, CLM_ERROR_INVALID_ARGUMENT, "n", "was not made by"},
        {clm_arg_buffer(foreign), 2, CLM_ERROR_WRONG_CONTEXT, "data", "data belongs to another"}};
    for (int i = 0; i < COUNT(wrong); i++) {
        clm_arg args[] = {right[0], right[1], right[2]};
        args[wrong[i].index] = wrong[i].arg;
        CHECK_REFUSED(h, clm_launch(h, scale, &one, COUNT(args), args), wrong[i].status, wrong[i].text);
        CHECK(strcmp(clm_last_argument(h), wrong[i].name) == 0);
    }
    CHECK_REFUSED(h, clm_launch(h, scale, &one, 2, right), CLM_ERROR_INVALID_ARGUMENT,
                  "arg_count is 2, but scale takes 3: the first one missing is data");
    CHECK_REFUSED(h, clm_launch(h, scale, &one, 4, right), CLM_ERROR_INVALID_ARGUMENT,
                  "the last one is data");
    CHECK_REFUSED(h, clm_launch(h, scale, &one, 3, NULL), CLM_ERROR_INVALID_ARGUMENT, "args is NULL");
    CHECK_REFUSED(h, clm_launch(h, scale, NULL, 3, right), CLM_ERROR_INVALID_ARGUMENT, "range is NULL");
    CHECK_REFUSED(h, clm_launch(h, NULL, &one, 3, right), CLM_ERROR_INVALID_ARGUMENT, "kernel is NULL");
    CHECK_REFUSED(other, clm_launch(other, scale, &one, 3, right), CLM_ERROR_WRONG_CONTEXT,
                  "scale belongs to another");

    const clm_range ranges[] = {{0, {1}, {0}, 0},
                                {2, {1, 1}, {1, 0}, 0},
                                {1, {1 << 20}, {1 << 20}, 0},
                                {1, {3}, {2}, 0},
                                {1, {SIZE_MAX}, {2}, 1}};
    const char *const texts[] = {"dimensions is 0", "all dimensions or in none", "scale allows",
                                 "set range.round_up", "too large to round up"};
    for (int i = 0; i < (group_for(h, scale) > 1 ? COUNT(ranges) : 3); i++)
        CHECK_REFUSED(h, clm_launch(h, scale, &ranges[i], 3, right), CLM_ERROR_INVALID_ARGUMENT, texts[i]);
    clm_free(data);
    clm_free(foreign);
    clm_destroy(other);
}

static void check_failed_builds(clm_handle h) {
    test_case("a failed build has its whole log");
    char broken[2048] = "kernel void k(global int *x) {\n";
    for (int i = 0; i < 15; i++)
        snprintf(broken + strlen(broken), sizeof broken - strlen(broken),
                 "x[0] = name_never_declared_%d;\n%s", i, i < 14 ? "" : "}");
    cl_kernel kernel = NULL;
    CHECK_REFUSED(h, clm_build_kernel(h, broken, NULL, "k", &kernel), CL_BUILD_PROGRAM_FAILURE,
                  "name_never_declared_14");
    CHECK(strstr(clm_last_message(h), "name_never_declared_0") && !kernel);
    CHECK_REFUSED(h, clm_build_kernel(h, source, "-DBIAS=1", "scal", &kernel), CL_INVALID_KERNEL_NAME,
                  "no kernel \"scal\", only ");
    CHECK_REFUSED(h, clm_build_kernel(h, NULL, NULL, "k", &kernel), CLM_ERROR_INVALID_ARGUMENT,
                  "source is NULL");
    CHECK_REFUSED(h, clm_build_kernel(h, source, NULL, "k", NULL), CLM_ERROR_INVALID_ARGUMENT,
                  "kernel is NULL");
}

static int remove_folder(const char *path) {
    DIR *folder = opendir(path);
    int files = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder)) != NULL;)
        files += entry->d_name[0] != '.' && unlinkat(dirfd(folder), entry->d_name, 0) == 0;
    if (folder)
        closedir(folder);
    rmdir(path);
    return files;
}

static void check_disk_cache(void) {
    test_case("a kernel goes to the disk cache, and its arguments are still checked afterwards");
    char folder[] = "/tmp/clm-own-kernels-XXXXXX";
    clm_desc desc = {0};
    desc.cache_dir = mkdtemp(folder);
    for (int run = 0; run < 2; run++) {
        clm_handle h = NULL;
        test_require(desc.cache_dir && !clm_create(&desc, &h), "a handle with a cache");
        cl_kernel scale = NULL;
        CHECK_OK(h, clm_build_kernel(h, source, "-DBIAS=1 -DANY_GROUP", "scale", &scale));
        check_scale(h, scale);
        clReleaseKernel(scale);
        clm_destroy(h);
    }
    CHECK(remove_folder(folder) == 1);
}

int main(void) {
    clm_handle h = test_open(NULL);
    cl_kernel scale = build(h, "scale");
    test_case("a launch with and without rounding");
    check_scale(h, scale);
    check_other_arguments(h, scale);
    check_refused_launches(h, scale);
    /* A simulator that checks API calls would log these failures as errors. */
    if (!test_is_small())
        check_failed_builds(h);
    check_disk_cache();
    clReleaseKernel(scale);
    clm_destroy(h);
    return test_finish();
}
