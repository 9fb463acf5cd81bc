// The tensor cores' product of 16 rows, 16 terms and 8 tokens. With g = lane / 4 and t = lane % 4, a lane has
//
//   weights  four terms of row g in words 0 and 2, and the same terms of row g + 8 in words 1 and 3
//   tokens   those terms of token g
//   sums     tokens 2 t and 2 t + 1, of row g and then of row g + 8

#include "../../gemm/nvidia/async_copy.cl"
#include "../../gemm/nvidia/narrow.cl"

#define STAGE_MEMORY(bytes) local uchar stages[bytes] __attribute__((aligned(16)))

// Starts to copy up to 16 bytes, and fills the rest of those with zeros.
INLINE void start_piece(local uchar *target, global const uchar *source, int bytes) {
    asm volatile("cp.async.cg.shared.global.L2::256B [%0], [%1], 16, %2;" ::"r"(shared_address(target)),
                 "l"(source), "r"(bytes)
                 : "memory");
}

INLINE void multiply_on_cores(float *sums, uint4 weights, uint2 tokens) {
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32." NARROW "." NARROW
                 ".f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
                 : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
                 : "r"(weights.x), "r"(weights.y), "r"(weights.z), "r"(weights.w), "r"(tokens.x),
                   "r"(tokens.y));
}
