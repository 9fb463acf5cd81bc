// A counter costs the writer a fence and the reader a second trip to memory. A letter costs neither: each 32
// bits of its scalar travel in one word with a stamp, which is not zero and tells the reader that they are
// there.

#include "waiting.cl"

#define LETTER_WORDS (ELEMENT_BYTES / 4)

typedef struct {
    ulong words[LETTER_WORDS];
} letter;

INLINE ulong stamped(uint bits, uint stamp) {
    return (ulong)stamp << 32 | bits;
}

INLINE void post(global letter *box, scalar value, uint stamp) {
    const union {
        scalar whole;
        uint words[LETTER_WORDS];
    } contents = {value};
    if (LETTER_WORDS == 1)
        store_word(box->words, stamped(contents.words[0], stamp));
    UNROLL
    for (int i = 0; i + 1 < LETTER_WORDS; i += 2)
        store_two_words(box->words + i, stamped(contents.words[i], stamp),
                        stamped(contents.words[i + 1], stamp));
}

// Looking is apart from opening, so that a work-item can have several looks in flight.
INLINE void look_into(global const letter *box, ulong *found) {
    if (LETTER_WORDS == 1)
        load_word(box->words, found);
    UNROLL
    for (int i = 0; i + 1 < LETTER_WORDS; i += 2)
        load_two_words(box->words + i, found + i);
}

// The bits in which a letter's stamps differ from that one.
INLINE uint stamp_differences(const ulong *found, uint stamp) {
    uint differences = 0;
    EACH (i, LETTER_WORDS)
        differences |= (uint)(found[i] >> 32) ^ stamp;
    return differences;
}

INLINE scalar open_letter(const ulong *found) {
#if IS_DOUBLE
#define PART_OF_LETTER(i) as_double(found[2 * (i) + 1] << 32 | (uint)found[2 * (i)])
#else
#define PART_OF_LETTER(i) as_float((uint)found[i])
#endif
#if IS_COMPLEX
    return (scalar)(PART_OF_LETTER(0), PART_OF_LETTER(1));
#else
    return PART_OF_LETTER(0);
#endif
}
