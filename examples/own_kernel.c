/* A layer of a neural network: the library's gemm, then a kernel of your own on the same buffer. */

#include <stdio.h>

#define CLMAGMA_LITE_IMPLEMENTATION
#include "clmagma_lite.h"

static const char source[] =
    "kernel void add_bias_and_clip(int rows, int cols, global const float *bias, global float *c) {\n"
    "    const int col = get_global_id(0), row = get_global_id(1);\n"
    "    if (row < rows && col < cols)\n"
    "        c[row * cols + col] = fmax(c[row * cols + col] + bias[col], 0.0f);\n"
    "}\n";

enum { ROWS = 2, COLS = 3, DEPTH = 2, OUTPUTS = ROWS * COLS };

static clm_status upload(clm_handle h, int count, const float *host, cl_mem *buffer) {
    const clm_status status = clm_salloc(h, count, buffer);
    return status ? status : clm_sset_vector(h, count, host, 1, *buffer, 0, 1);
}

static int run_layer(clm_handle h, float *output) {
    static const float inputs[] = {1, 2, 3, 4}, weights[] = {1, 0, -1, 0, 1, -1}, biases[] = {10, -3, 5};
    cl_mem a = NULL, b = NULL, c = NULL, bias = NULL;
    cl_kernel kernel = NULL;
    int failed = upload(h, ROWS * DEPTH, inputs, &a) || upload(h, DEPTH * COLS, weights, &b) ||
                 upload(h, COLS, biases, &bias) || clm_salloc(h, OUTPUTS, &c) ||
                 clm_build_kernel(h, source, NULL, "add_bias_and_clip", &kernel);

    /* Groups of 8 x 2, with the range rounded up to fit. Nothing waits until the result is read. */
    const clm_range range = {2, {COLS, ROWS}, {8, 2}, 1};
    const clm_arg args[] = {clm_arg_int(ROWS), clm_arg_int(COLS), clm_arg_buffer(bias), clm_arg_buffer(c)};
    failed = failed ||
             clm_sgemm(h, CLM_ROW_MAJOR, CLM_NO_TRANS, CLM_NO_TRANS, ROWS, COLS, DEPTH, 1, a, 0, DEPTH, b, 0,
                       COLS, 0, c, 0, COLS) ||
             clm_launch(h, kernel, &range, 4, args) || clm_sget_vector(h, OUTPUTS, c, 0, 1, output, 1);

    if (kernel)
        clReleaseKernel(kernel);
    clm_free(a);
    clm_free(b);
    clm_free(c);
    clm_free(bias);
    return failed;
}

int main(void) {
    static const float expected[OUTPUTS] = {11, 0, 2, 13, 1, 0};
    float output[OUTPUTS] = {0};
    clm_handle h = NULL;
    const int failed = clm_create(NULL, &h) || run_layer(h, output);
    int wrong = 0;
    if (failed)
        fprintf(stderr, "%s\n", clm_last_message(h));
    for (int i = 0; i < OUTPUTS && !failed; i++) {
        printf("%3g%s", output[i], i % COLS == COLS - 1 ? "\n" : "");
        wrong += output[i] != expected[i];
    }
    clm_destroy(h);
    return failed || wrong;
}
