// Hopper's copy engine: tensor maps that describe an operand, and copies of whole boxes of it into local
// memory.

#include "gates.cl"

// Each line of a box is 128 bytes, with its 16-byte pieces permuted against bank conflicts.
#define BOX_LENGTH (128 / ELEMENT_BYTES)

#if IS_16_BIT
#define MAP_ELEMENT_TYPE "6" // half; bfloat16 is copied the same way
#else
#define MAP_ELEMENT_TYPE "11" // TF32, which the copy rounds
#endif

#define MAP_FIELD(field, value)                                                                              \
    SM90A("tensormap.replace.tile." field ".shared::cta.b1024.b32 [%0], " value ";")
#define MAP_WIDE_FIELD(field, value)                                                                         \
    SM90A("tensormap.replace.tile." field ".shared::cta.b1024.b64 [%0], " value ";")

// Describes `count` matrices in a cleared draft in local memory. Strides are in elements.
// Whatever a box covers beyond the matrix arrives as zeros.
INLINE void draft_map(uint draft, global const element *first, uint length, uint lines, uint count, long ld,
                      long step, uint box_lines) {
    // clang-format off
    asm volatile(MAP_WIDE_FIELD("global_address", "%1")
                 MAP_FIELD("rank", "2") // one less than the number of dimensions
                 MAP_FIELD("global_dim", "0, %2") MAP_FIELD("global_dim", "1, %3") MAP_FIELD("global_dim", "2, %4")
                 MAP_WIDE_FIELD("global_stride", "0, %5") MAP_WIDE_FIELD("global_stride", "1, %6")
                 MAP_FIELD("box_dim", "0, %8") MAP_FIELD("box_dim", "1, %7") MAP_FIELD("box_dim", "2, 1")
                 MAP_FIELD("element_stride", "0, 1") MAP_FIELD("element_stride", "1, 1")
                 MAP_FIELD("element_stride", "2, 1")
                 MAP_FIELD("elemtype", MAP_ELEMENT_TYPE)
                 MAP_FIELD("interleave_layout", "0")
                 MAP_FIELD("swizzle_mode", "3") // 128 bytes
                 MAP_FIELD("fill_mode", "0")
                 :: "r"(draft), "l"(first), "r"(length), "r"(lines), "r"(count), "l"(ELEMENT_BYTES * ld),
                    "l"(ELEMENT_BYTES * step), "r"(box_lines), "n"(BOX_LENGTH) : "memory");
    // clang-format on
}

// A whole warp moves the draft to global memory, where the copy engine reads it.
INLINE void publish_map(global uchar *map, uint draft) {
    asm volatile(SM90A("tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu.sync."
                       "aligned [%0], [%1], 128;")::"l"(map),
                 "r"(draft)
                 : "memory");
}

INLINE void acquire_map(global const uchar *map) {
    asm volatile("fence.proxy.tensormap::generic.acquire.gpu [%0], 128;" ::"l"(map) : "memory");
}

INLINE void copy_box(uint target, global const uchar *map, int start, int line, int matrix, uint gate) {
    asm volatile("cp.async.bulk.tensor.3d.shared::cluster.global.tile.mbarrier::complete_tx::bytes [%0], "
                 "[%1, {%2, %3, %4}], [%5];" ::"r"(target),
                 "l"(map), "r"(start), "r"(line), "r"(matrix), "r"(gate)
                 : "memory");
}
