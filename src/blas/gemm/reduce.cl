// Adds up the partial sums of a gemm whose k was split, in a fixed order, and finishes C.
//
// A group owns GROUP >> shift chunks of C's columns. Each has 1 << shift work-items, which share its partial
// sums: a small C with hundreds of splits would otherwise be left to a few work-items.

#include "elements.cl"

KERNEL void gemm_reduce(long m, long n, long batch_count, int splits, int shift, int part, scalar alpha,
                        scalar beta, global const scalar *partials, long partials_offset, long partials_ld,
                        global output *c, long c_offset, long ldc, long c_step FUSION_PARAMETERS) {
    local chunk shares[GROUP];
    const int item = get_local_id(0), owned = GROUP >> shift, share = item / owned;
    // The partial sums fit in scratch memory, and the host keeps their count within 32 bits.
    const uint index = get_group_id(0) * owned + item % owned, line_chunks = (uint)partials_ld / CHUNK;
    const uint line = index / line_chunks, batch = line / (uint)n;
    const uint row = (index - line * line_chunks) * CHUNK, col = line - batch * n;
    const bool is_wanted =
        batch < batch_count && in_part(part, row + (part == CLMI_LOWER_PART) * (CHUNK - 1), col);
    chunk sum = 0;
    partials += partials_offset + ((long)batch * splits * n + col) * partials_ld + row;
    if (is_wanted)
#pragma unroll 4
        for (int split = share; split < splits; split += 1 << shift)
            sum += *(global const chunk *)(partials + split * n * partials_ld);
    shares[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!is_wanted || share != 0)
        return;
    for (int other = item + owned; other < GROUP; other += owned)
        sum += shares[other];
    scalar sums[CHUNK];
    unpack_chunk(sums, sum);
    EACH (i, CHUNK)
        if (row + i < m && in_part(part, row + i, col))
            update_output(c + c_offset + steps_to(FUSION, CLMI_OF_C, batch) * c_step + row + i + col * ldc,
                          alpha, sums[i], beta, ending_at(FUSION, batch, row + i, col));
}
