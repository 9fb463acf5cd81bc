/* What clm_matmul launches on mocked GPUs, at the sizes of real networks. */

#include "mock/driver.h"

#include <string.h>

typedef struct call {
    clm_int m, n, k;
    clm_operand a, b, c;
    clm_matmul_desc desc;
} call;

static cl_mem buffers[3];

static clm_status make(clm_handle h, const void *context) {
    const call *x = context;
    return clm_matmul(h, CLM_ROW_MAJOR, x->m, x->n, x->k, 1, &x->a, &x->b, 0, &x->c, &x->desc);
}

static call layer(clm_type weights, clm_int tokens, clm_int n, clm_int k) {
    return (call){tokens,
                  n,
                  k,
                  {.type = CLM_HALF, .buffer = buffers[0], .ld = k},
                  {.type = weights, .buffer = buffers[1], .ld = k, .trans = CLM_TRANS},
                  {.type = CLM_HALF, .buffer = buffers[2], .ld = n},
                  {.bias = {.type = CLM_HALF, .buffer = buffers[0]}, .activation = CLM_GELU}};
}

/* The last launch must be of that kernel, with that among its options. */
static void check_launches(clm_handle h, const char *what, call x, int count, const char *kernel,
                           const char *option) {
    test_case("%s on %s", what, mock.device->name);
    CHECK_OK(h, mock_call(h, make, &x));
    if (CHECK_THAT(mock.launch_count == count, "%d launches", mock.launch_count)) {
        const mock_launch *last = &mock.launches[count - 1];
        CHECK_THAT(strstr(last->kernel, kernel) && strstr(last->options, option), "%s with %s", last->kernel,
                   last->options);
    }
}

/* 8 sequences, with 8 heads of keys that 4 heads of queries share. */
static call grouped_scores(clm_int tokens) {
    const clm_int head = 128, context = 1024;
    call x = layer(CLM_HALF, tokens, context, head);
    x.desc = (clm_matmul_desc){.batch = {8, 8, 4}};
    x.a.ld = 32 * head, x.b.ld = 8 * head;
    const clm_int strides[][3] = {{tokens * x.a.ld, 4 * head, head},
                                  {context * x.b.ld, head, 0},
                                  {32 * tokens * context, 4 * tokens * context, tokens * context}};
    memcpy(x.a.stride, strides[0], sizeof x.a.stride);
    memcpy(x.b.stride, strides[1], sizeof x.b.stride);
    memcpy(x.c.stride, strides[2], sizeof x.c.stride);
    return x;
}

static void check_device(const mock_device *device, const char *tiles) {
    clm_handle h = mock_open(device);
    test_case("buffers on %s", device->name);
    for (int i = 0; i < COUNT(buffers); i++)
        CHECK_OK(h, clm_halloc(h, (clm_int)1 << 32, &buffers[i]));
    check_launches(h, "a fused layer", layer(CLM_HALF, 4096, 4096, 4096), 1, tiles, "-DACTIVATION=2");
    check_launches(h, "one token of Q4_0", layer(CLM_Q4_0, 1, 4096, 4096), 1, "gemm_thin", "-DTOKENS=1");
    const char *for_several = device == &mock_h100 ? "gemm_tokens" : "gemm_thin";
    check_launches(h, "16 tokens of Q4_K", layer(CLM_Q4_K, 16, 11008, 4096), 1, for_several,
                   "-DWEIGHT_TYPE=11");
    check_launches(h, "16 tokens at a time", layer(CLM_Q4_K, 16, 11008, 4096), 1, for_several,
                   device == &mock_h100 ? "-DTOKENS=16" : "-DTOKENS=8");
    check_launches(h, "4096 tokens of Q8_0", layer(CLM_Q8_0, 4096, 4096, 4096), 2, tiles, "-DACTIVATION=2");
    check_launches(h, "grouped attention", grouped_scores(1024), 1, tiles, "-DIS_FUSED");
    if (device != &mock_h100)
        check_launches(h, "a group's heads as tokens", grouped_scores(1), 1, "gemm_thin", "-DTOKENS=4");
    call x = layer(CLM_Q4_0, 1, 4096, 4096);
    x.desc.batch[1] = 8, x.a.stride[1] = x.c.stride[1] = 4096;
    check_launches(h, "a batch that shares its weights", x, 1, for_several, "-DTOKENS=8");
    x = layer(CLM_HALF, 1, 1, 1);
    x.desc.batch[0] = (clm_int)3 << 30, x.a.stride[0] = x.b.stride[0] = x.c.stride[0] = 1;
    check_launches(h, "a batch too long for 31 bits", x, 2, "gemm_direct", "-DIS_FUSED");
    x = layer(CLM_HALF, 4096, 4096, 4096);
    x.desc = (clm_matmul_desc){.batch = {1}};
    test_case("a plain product gets gemm's kernel");
    CHECK_OK(h, mock_call(h, make, &x));
    CHECK(mock.launch_count == 1 && !strstr(mock.launches[0].options, "IS_FUSED"));
    for (int i = 0; i < COUNT(buffers); i++)
        clm_free(buffers[i]);
    clm_destroy(h);
}

static clm_status warm_up(clm_handle h, const void *name) {
    return clm_warm_up_all(h, name, 512);
}

static void check_warm_up(void) {
    clm_handle h = mock_open(&mock_generic_gpu);
    test_case("layers of floats build nothing after a full warm-up");
    CHECK_OK(h, mock_call(h, warm_up, "smatmul"));
    for (int i = 0; i < COUNT(buffers); i++)
        CHECK_OK(h, clm_salloc(h, 1 << 20, &buffers[i]));
    mock.builds = 0;
    for (clm_int tokens = 1; tokens < 1000; tokens *= 2) {
        call x = layer(CLM_FLOAT, tokens, 1000, 1000);
        x.a.type = x.c.type = x.desc.bias.type = CLM_FLOAT;
        CHECK_OK(h, mock_call(h, make, &x));
    }
    CHECK(mock.builds == 0);
    for (int i = 0; i < COUNT(buffers); i++)
        clm_free(buffers[i]);
    clm_destroy(h);
}

int main(void) {
    check_warm_up();
    check_device(&mock_h100, "gemm_wgmma");
    check_device(&mock_gfx942, "gemm_cores");
    return test_finish();
}
