// The operands of a split product, as splitting.cl writes them and split.cl reads them.
//
// A packet has SPLIT_DEPTH reals along k of 128 lines: rows of A or columns of B. It is laid out as wgmma
// reads it, so one plain copy brings it into local memory. An operand's packets go along k, then along its
// lines, then through the batch.
//
// A complex B is a real one of twice the depth. A complex A is doubled both ways, a + bi as [a -b; b a].

#include "parameters.cl"

#define PACKET_LINES 128

typedef struct {
    uint4 high[SPLIT_DEPTH / 8][PACKET_LINES], low[SPLIT_DEPTH / 8][PACKET_LINES]; // eight halves each
    float scales[PACKET_LINES];
} packet;
