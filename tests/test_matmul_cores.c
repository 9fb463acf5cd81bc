/* The kernel for quantised weights on NVIDIA's tensor cores. On any other device, its instructions are
   replaced by functions that exchange the operands through local memory, as the manual of PTX places them. */

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

static cl_program create_emulated(cl_context context, cl_uint count, const char **pieces,
                                  const size_t *lengths, cl_int *code);

#define clCreateProgramWithSource create_emulated
#define CLMAGMA_LITE_ONLY_MATMUL
#define CLMAGMA_LITE_STATIC
#define CLMAGMA_LITE_IMPLEMENTATION
#include "support/matmul_case.h"
#undef clCreateProgramWithSource

/* Term p of a row or a token is in lane p % 8 / 2 of its four, in the first or second pair of words, and in
   that half of the word. */
static const char emulation[] =
    "#undef UNROLL\n#define UNROLL NO_UNROLL\n"
    "INLINE uint narrow(float x) {\n"
    "    ushort bits;\n"
    "    vstore_half_rte(x, 0, (half *)&bits);\n"
    "    return TYPE == TYPE_HALF ? bits : to_bfloat16(x);\n"
    "}\n"
    "#define commit_copies()\n#define WAIT_FOR_COPIES(pending)\n"
    "INLINE void start_piece(local uchar *target, global const uchar *source, int bytes) {\n"
    "    for (int i = 0; i < 16; i++)\n"
    "        target[i] = i < bytes ? source[i] : 0;\n"
    "}\n"
    "#define narrowed(first, second) (narrow(first) | narrow(second) << 16)\n"
    "INLINE float term(local const uint *four, int word, int p) {\n"
    "    const ushort bits = four[p % 8 / 2 * 6 + word] >> p % 2 * 16;\n"
    "    return TYPE == TYPE_HALF ? vload_half(0, (const half *)&bits) : as_float((uint)bits << 16);\n"
    "}\n"
    "INLINE void emulate(float *sums, uint4 weights, uint2 tokens, local uint *room) {\n"
    "    const int item = get_local_id(0), lane = item % 32;\n"
    "    local const uint *warp = room + 6 * (item - lane);\n"
    "    vstore4(weights, 0, room + 6 * item);\n"
    "    vstore2(tokens, 0, room + 6 * item + 4);\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    NO_UNROLL for (int e = 0; e < 4 * 16; e++)\n"
    "        sums[e % 4] += term(warp + lane / 4 * 24, e % 4 / 2 + e / 32 * 2, e / 4) *\n"
    "                       term(warp + (lane % 4 * 2 + (e % 2 ^ IS_WRONG)) * 24, 4 + e / 32, e / 4);\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "}\n"
    "#define multiply_on_cores(sums, a, b) emulate(sums, a, b, room)\n"
    "#define STAGE_MEMORY(bytes) local uint room[6 * GROUP]; local uchar stages[bytes] "
    "__attribute__((aligned(16)))\n";

static int is_emulated, is_wrong;

static cl_program create_emulated(cl_context context, cl_uint count, const char **pieces,
                                  const size_t *lengths, cl_int *code) {
    const char *all[CLMI_MAX_PIECES + 1] = {is_wrong ? "#define IS_WRONG 1\n" : "#define IS_WRONG 0\n"};
    for (cl_uint i = 0; i < count; i++) {
        all[i + 1] = pieces[i];
        if (is_emulated && strstr(pieces[i], "/nvidia/") && !strstr(pieces[i], "/tokens.cl\""))
            all[i + 1] = strstr(pieces[i], "/cores.cl\"") ? emulation : "\n";
    }
    return clCreateProgramWithSource(context, count + 1, all, lengths, code);
}

/* With one compute unit, small products get the plans of large ones. */
static clm_handle open_as_nvidia(void) {
    clm_handle h = test_open(NULL);
    is_emulated = strcmp(clm_kernel_family(h), "nvidia") != 0;
    h->settings.family = &clmi_nvidia_family;
    h->settings.family_is_forced = 0;
    h->device.compute_units = 1;
    return h;
}

static void check_product(clm_handle h, matmul_case t, const char *kernel) {
    t.layout = CLM_ROW_MAJOR, t.trans_a = CLM_NO_TRANS, t.trans_b = CLM_TRANS;
    test_case("%s", matmul_describe(&t));
    matmul_check(h, &t, clm_matmul);
    CHECK_THAT(strstr(clm_last_kernel(h), kernel), "it ran %s", clm_last_kernel(h));
}

int main(void) {
    static const matmul_case cases[] = {
        {CLM_HALF, CLM_Q4_0, CLM_HALF, CLM_FLOAT, .m = 5, .n = 45, .k = 1696, .activation = CLM_GELU,
         .alpha_less_one = -0.5, .beta = 2},
        {CLM_BFLOAT16, CLM_Q4_K, CLM_FLOAT, .m = 35, .n = 200, .k = 512},
        {CLM_HALF, CLM_Q8_0, CLM_FLOAT, CLM_HALF, .m = 9, .n = 17, .k = 96, .batch = {2, 0, 3}},
        {CLM_BFLOAT16, CLM_Q6_K, CLM_BFLOAT16, .m = 16, .n = 32, .k = 768, .alpha_less_one = -2, .beta = 1}};
    clm_handle h = open_as_nvidia();
    if (test_is_small() || h->device.group_limit < 256) {
        test_skip("tensor cores for quantised weights, which need large work-groups");
        clm_destroy(h);
        return test_finish();
    }
    for (int i = 0; i < COUNT(cases); i++)
        check_product(h, cases[i], "gemm_tokens");
    for (int i = 0; i < 40 && !is_emulated; i++) {
        matmul_case t = cases[i % COUNT(cases)];
        t.m = random_between(CLMI_LEAST_CORE_TOKENS, CLMI_MOST_CORE_TOKENS), t.n = random_between(1, 600);
        t.k = clmi_round_up(32 * random_between(1, 40), clmi_block_length(t.b));
        check_product(h, t, "gemm_tokens");
    }
    clm_destroy(h);
    is_wrong = 1;
    h = open_as_nvidia();
    if (is_emulated)
        check_product(h, cases[0], "gemm_thin");
    clm_destroy(h);
    return test_finish();
}
