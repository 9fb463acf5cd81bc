// The numbers that the host shares with NVIDIA's gemm kernels.

#ifndef CLMI_BLAS_GEMM_NVIDIA_ENUMS_H
#define CLMI_BLAS_GEMM_NVIDIA_ENUMS_H

// Each group of the wgmma kernel keeps this many tensor maps in scratch memory.
#define CLMI_TENSOR_MAPS 4
#define CLMI_MAP_BYTES 128

// The handle's counters begin with the guard of a split product, which splitting.cl explains.
enum { CLMI_IS_OUT_OF_RANGE, CLMI_LOSES_BITS, CLMI_MOST_SMALL_IN_A, CLMI_MOST_SMALL_IN_B, CLMI_GUARD_WORDS };

// The reals along k that share a scale, and the lines of a packet.
#define CLMI_SPLIT_DEPTH 64
#define CLMI_PACKET_LINES 128

#endif
