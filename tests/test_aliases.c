/* An output that is exactly an input, as in C = A A, gives what it would give on a copy of that input. */

#include "support/routines.h"

#include <string.h>

/* A copy is aligned differently, so a kernel may add in another order. */
static const double tolerance = 4e-3;

static int is_operand(const parameter *p) {
    return p->kind == BUFFER && (strlen(p->name) == 1 || strcmp(p->name, "ap") == 0);
}

static int is_written(const trial *t, int i) {
    return memcmp(t->input[i], t->output[i], t->bytes) != 0;
}

static void check_pair(clm_handle h, const routine *r, int input, int output) {
    trial t = trial_new(h, r, test_is_small() ? 12 : 132);
    memcpy(t.input[output], t.input[input], t.bytes);
    if (trial_run(&t, h) == CLM_OK && is_written(&t, output) && !is_written(&t, input)) {
        test_case("%s with %s as %s", r->name, r->parameters[output].name, r->parameters[input].name);
        trial_expect_output(&t);
        memcpy(t.expected[input], t.expected[output], t.bytes);
        cl_mem own = t.arguments[input].buffer;
        t.arguments[input].buffer = t.arguments[output].buffer;
        const clm_status status = trial_run(&t, h);
        /* An iterative solver needs its right side to the end, and a direct one may write all it is given. */
        if (status != CLM_OK && (routine_find(r, "desc") >= 0 || routine_find(r, "info") >= 0))
            CHECK_THAT(status == CLM_ERROR_INVALID_ARGUMENT && strlen(clm_last_argument(h)) == 1, "%s",
                       clm_last_message(h));
        else if (CHECK_OK(h, status))
            CHECK(trial_verify(&t, tolerance));
        t.arguments[input].buffer = own;
    }
    trial_free(&t);
}

static void check_routine(clm_handle h, const routine *r) {
    /* rotg and rotmg take scalars. */
    for (int input = 0; input < r->count && !strstr(r->name, "rot"); input++)
        for (int output = 0; output < r->count; output++)
            if (input != output && is_operand(&r->parameters[input]) && is_operand(&r->parameters[output]))
                check_pair(h, r, input, output);
}

static void check_sub_buffer(clm_handle h) {
    enum { ORIGIN = 4096, N = 40 };
    test_case("a transpose in place, of a sub-buffer into its parent");
    const cl_buffer_region region = {ORIGIN * sizeof(float), sizeof(float) * N * N};
    float values[N * N];
    cl_mem whole = NULL;
    for (int i = 0; i < N * N; i++)
        values[i] = (float)i;
    CHECK(!clm_salloc(h, ORIGIN + N * N, &whole) &&
          !clm_sset_vector(h, COUNT(values), values, 1, whole, ORIGIN, 1));
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
    CHECK_OK(h, clm_somatcopy(h, CLM_COL_MAJOR, CLM_TRANS, N, N, 1, part, 0, N, whole, ORIGIN, N));
    CHECK_OK(h, clm_sget_vector(h, COUNT(values), whole, ORIGIN, 1, values, 1));
    for (int i = 0; i < N * N; i++)
        CHECK((int)values[i] == i % N * N + i / N);
    clm_free(part);
    clm_free(whole);
}

static void check_refusals(clm_handle h) {
    enum { N = 600 };
    test_case("what cannot be made right is refused by name");
    cl_mem a = NULL, integers = NULL;
    float last = 0;
    CHECK(!clm_salloc(h, (clm_int)N * N, &a) && !clm_ialloc(h, N + 1, &integers) &&
          !clm_sfill(h, (clm_int)N * N, 3, a, 0, 1) && !clm_set_scratch_limit(h, 1 << 20));
    CHECK_REFUSED(
        h, clm_sgemm(h, CLM_COL_MAJOR, CLM_NO_TRANS, CLM_NO_TRANS, N, N, N, 1, a, 0, N, a, 0, N, 0, a, 0, N),
        CLM_ERROR_SCRATCH_LIMIT, "c is also the input a");
    CHECK_REFUSED(h, clm_scopy_vector(h, (clm_int)N * N, a, 0, 1, a, 0, -1), CLM_ERROR_SCRATCH_LIMIT,
                  "y is also the input x");
    CHECK_REFUSED(h, clm_sgesv(h, CLM_COL_MAJOR, N, 1, a, 0, N, integers, 1, a, 0, N, integers, 0),
                  CLM_ERROR_INVALID_ARGUMENT, "b is also a");
    CHECK_REFUSED(h, clm_sposv(h, CLM_COL_MAJOR, CLM_LOWER, N, 1, a, 0, N, a, 0, N, integers, 0),
                  CLM_ERROR_INVALID_ARGUMENT, "b is also a");
    CHECK(!clm_read_scalar(h, CLM_FLOAT, a, N * N - 1, &last) && last == 3);
    clm_free(a);
    clm_free(integers);
}

int main(void) {
    clm_handle h = test_open(NULL);
    for (const routine *r = routines; r < routines + routine_count; r++)
        if (routine_is_chosen(r, test_is_small()))
            check_routine(h, r);
    check_sub_buffer(h);
    check_refusals(h);
    clm_destroy(h);
    return test_finish();
}
