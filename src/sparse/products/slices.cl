// A second form of a matrix with rows of like length, which needs few indices or none.
//
// A slice is 32 rows, each of which is a lane. A slot holds the next entry of some of the lanes:
//
//             slot 0  slot 1  slot 2          A slot's values lie side by side, and the next slot's follow.
//   lane 0      .       a       b             There is no padding: a mask says which lanes have an entry,
//   lane 1      c       d       e             so that a lane finds its own by counting bits.
//   lane 2      f       g       .
//
// An entry's column is its slot's origin + its lane + its offset. A slice stores two, one or none of the
// 16-bit halves of its offsets: none where each slot is a piece of one diagonal. Values and halves have the
// places that the slice has in CSR.
//
// A stray row, which is far longer than the mean, stays in CSR and is summed in pieces.

#include "products.cl"

typedef struct __attribute__((aligned(16))) slice {
    int first_entry;
    uint first_slot;
    uint slot_count_and_halves;
    uint lanes; // those whose rows exist and are not strays
} slice;

#define SLOT_COUNT(s) ((int)((s).slot_count_and_halves >> 2))
#define HALVES(s) ((int)((s).slot_count_and_halves & 3))

typedef struct __attribute__((aligned(8))) slot {
    uint lanes;
    int origin;
} slot;

typedef struct piece {
    int row, first_entry;
} piece;

// The host's clmi_slices. Each buffer adds to the time of a launch, so all but the slices' heads share one.
// `counts` has the number of slots, and above it that of the pieces.
#define SLICES global slice *restrict slices, global element *restrict sliced_values, long counts
#define UNPACK_SLICES                                                                                        \
    const int piece_count = counts >> 32;                                                                    \
    const long places = (nnz + 2L) & -2;                                                                     \
    global slot *slots = (global slot *)(sliced_values + places);                                            \
    global piece *pieces = (global piece *)(slots + (uint)counts + 1);                                       \
    global ushort *low_halves = (global ushort *)(pieces + piece_count), *high_halves = low_halves + places

INLINE bool has_lane(uint lanes, int lane) {
    return lanes >> lane & 1;
}

INLINE int lanes_before(uint lanes, int lane) {
    return popcount(lanes & ((1u << lane) - 1));
}
