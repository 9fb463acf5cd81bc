// Writes lines of weights out in TYPE, which is float or has 16 bits. A work-item has one unit of a line. The
// source is a batch of three levels, and the target's lines all follow one another.

#include "../../core/program/halves.cl"
#include "../../core/program/quotient.cl"
#include "blocks.cl"

INLINE void store_run(global element *target, run value) {
#if TYPE == TYPE_FLOAT
    const run packed = value;
#elif TYPE == TYPE_HALF
    WIDE(ushort) packed;
    WITH_WIDTH(WIDE(vstore_half), _rte)(value, 0, (half *)&packed);
#else
    const WIDE(uint) bits = WIDE(as_uint)(value);
    const WIDE(ushort) packed =
        WIDE(convert_ushort)(select(bits + 0x7fff + (bits >> 16 & 1), bits | 0x400000, isnan(value)) >> 16);
#endif
    if (ON_CPU || !is_aligned(target, sizeof packed))
        WIDE(vstore)(packed, 0, target);
    else
#if IS_16_BIT
        *(global WIDE(ushort) *)target = packed;
#else
        *(global run *)target = packed;
#endif
}

// Moves on to the next digit of *number.
INLINE long next_digit(long *number, long base) {
    const long whole = *number;
    *number = quotient(whole, base);
    return whole - *number * base;
}

// A lone work-item takes a whole line.
KERNEL void decode_weights(long length, long lines, long outer, long middle, long inner,
                           global const uchar *a, long a_offset, long lda, long outer_step, long middle_step,
                           long inner_step, global element *b, long b_offset, long ldb) {
    const long units = (length + RUNS * WIDTH - 1) / (RUNS * WIDTH);
    long number = get_global_id(0);
    const long first = IS_LONE ? 0 : next_digit(&number, units);
    b += b_offset + number * ldb;
    a_offset += next_digit(&number, lines) * lda;
    a_offset += next_digit(&number, inner) * inner_step;
    a_offset += next_digit(&number, middle) * middle_step;
    for (long unit = first; number < outer && unit < (IS_LONE ? units : first + 1); unit++) {
        // A unit's number has 32 bits, so it counts from its own block.
        const uint per_block = IS_QUANTISED ? BLOCK_LENGTH / RUNS / WIDTH : 1, own = unit % per_block;
        const long start = (unit - own) * RUNS * WIDTH;
        global const uchar *source = weights_at(a, a_offset + number * outer_step + start);
#if !IS_QUANTISED
        if (start + WIDTH > length || !(ON_CPU || is_aligned(source, WIDTH * BLOCK_BYTES))) {
            for (int i = 0; i < min(length - start, (long)WIDTH); i++)
                b[start + i] = load_one(WEIGHT_TYPE, weights_at(source, i));
            continue;
        }
#endif
        run runs[RUNS];
        load_unit(runs, source, own);
        EACH (i, RUNS)
            store_run(b + start + start_of_run(own, i), runs[i]);
    }
}
