/* Calls every routine on mocked GPUs, and writes each program that the library builds to FOLDER/N.cl. The
   first line of a file has the device and the build options. tools/check_vendor_kernels.py compiles them. */

#include "mock/driver.h"
#include "support/routines.h"

#include <stdio.h>
#include <string.h>

/* Each is tried with every choice below. A kernel that none of them reaches fails the check. */
static const clm_int orders[] = {7, 32, 100, 500, 1000, 2000, 4096, 8192, 16384};

enum { CHOICES = 4 };

static const char *folder;

static void write_program(const char *source, const char *options) {
    static int count;
    char path[1024];
    snprintf(path, sizeof path, "%s/%04d.cl", folder, count++);
    FILE *file = fopen(path, "w");
    test_require(file != NULL, path);
    fprintf(file, "// sm_%u %s\n%s", mock.device->compute_capability, options, source);
    test_require(fclose(file) == 0, path);
}

static clm_status call_trial(clm_handle h, const void *context) {
    const trial *t = context;
    return t->routine->call(h, t->arguments);
}

/* Each of the two bits of `choice` sets every other enumeration. */
static clm_int chosen_value(const routine *r, int index, clm_int order, int choice) {
    const parameter *p = &r->parameters[index];
    if (p->kind == CHOICE && strcmp(p->name, "input_type") == 0)
        return choice & 1 ? CLM_BFLOAT16 : CLM_HALF;
    if (p->kind == CHOICE && strcmp(p->name, "output_type") == 0)
        return choice & 2 ? CLM_FLOAT : choice & 1 ? CLM_BFLOAT16 : CLM_HALF;
    if (p->kind == CHOICE)
        return p->choices[choice >> index % 2 & 1];
    return valid_value(r, p, order);
}

static void call_routine(clm_handle h, const routine *r, clm_int order) {
    trial t = {.routine = r};
    for (int i = 0; i < r->count; i++) {
        if (r->parameters[i].kind == BUFFER)
            CHECK_OK(h, clm_zalloc(h, 4 * (order + 4) * order, &t.arguments[i].buffer));
        if (r->parameters[i].kind == SPARSE)
            t.arguments[i].sparse = trial_sparse_new(h, r->type, order);
    }
    for (int choice = 0; choice < CHOICES; choice++) {
        for (int i = 0; i < r->count; i++)
            t.arguments[i].value = chosen_value(r, i, order, choice);
        /* A routine that reads its results back finds only zeros, and may well object. */
        const clm_status status = mock_call(h, call_trial, &t);
        CHECK_THAT(status == CLM_OK || r->traits & BLOCKS, "%s", clm_last_message(h));
    }
    trial_free(&t);
}

static void record(const mock_device *device, clm_math_mode mode) {
    clm_handle h = mock_open(device);
    test_case("%s", device->name);
    CHECK_OK(h, clm_set_math_mode(h, mode));
    for (const routine *r = routines; r < routines + routine_count; r++)
        for (int i = 0; i < COUNT(orders) && !(r->traits & TRANSFER); i++)
            if (mode == CLM_MATH_DEFAULT || r->type == CLM_FLOAT ||
                (mode == CLM_MATH_SPLIT && r->type == CLM_COMPLEX_FLOAT))
                call_routine(h, r, orders[i]);
    clm_destroy(h);
}

int main(int argc, char **argv) {
    const mock_device *const devices[] = {&mock_h100, &mock_a100};
    test_require(argc == 2, "usage: record_programs FOLDER");
    folder = argv[1];
    mock.on_build = write_program;
    for (int i = 0; i < COUNT(devices); i++) {
        record(devices[i], CLM_MATH_DEFAULT);
        record(devices[i], CLM_MATH_TF32);
        record(devices[i], CLM_MATH_SPLIT);
    }
    return test_finish();
}
