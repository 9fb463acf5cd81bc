// How a work-group waits for another. It may wait only for groups that have started, since nothing makes the
// others start. All of this works on scratch memory that the host has zeroed.

#include "../prelude.cl"

// Numbers the groups in the order in which they start, so that each may wait for those before it.
INLINE uint draw_ticket(global uint *counter, local uint *drawn) {
    if (get_local_id(0) == 0)
        *drawn = atomic_inc(counter);
    barrier(CLK_LOCAL_MEM_FENCE);
    return *drawn;
}

INLINE uint load_acquire(global const uint *counter) {
    uint value;
    asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(value) : "l"(counter) : "memory");
    return value;
}

INLINE void store_release(global uint *counter, uint value) {
    asm volatile("st.release.gpu.global.u32 [%0], %1;" ::"l"(counter), "r"(value) : "memory");
}

INLINE void sleep_for(uint nanoseconds) {
    asm volatile("nanosleep.u32 %0;" ::"r"(nanoseconds));
}

// Whoever awaits this count then sees all that the group has written.
INLINE void announce(global uint *counter, uint count) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        store_release(counter, count);
}

// The whole group waits until both counters, which may be the same, have reached the count.
INLINE void await(global const uint *first, global const uint *second, uint count) {
    if (get_local_id(0) == 0 || (get_local_id(0) == 32 && second != first))
        while (load_acquire(get_local_id(0) == 0 ? first : second) < count) {
        }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

// A counter costs the writer a fence and the reader a second trip to memory. A letter costs neither: each 32
// bits of its scalar travel in one word with a stamp, which is not zero and tells the reader that they are
// there.
#define LETTER_WORDS (ELEMENT_BYTES / 4)

typedef struct {
    ulong words[LETTER_WORDS];
} letter;

INLINE void store_word(global ulong *target, ulong word) {
    asm volatile("st.relaxed.gpu.global.b64 [%0], %1;" ::"l"(target), "l"(word));
}

INLINE void store_two_words(global ulong *target, ulong first, ulong second) {
    asm volatile("st.relaxed.gpu.global.v2.b64 [%0], {%1, %2};" ::"l"(target), "l"(first), "l"(second));
}

INLINE void load_word(global const ulong *source, ulong *words) {
    asm volatile("ld.relaxed.gpu.global.b64 %0, [%1];" : "=l"(words[0]) : "l"(source));
}

INLINE void load_two_words(global const ulong *source, ulong *words) {
    asm volatile("ld.relaxed.gpu.global.v2.b64 {%0, %1}, [%2];"
                 : "=l"(words[0]), "=l"(words[1])
                 : "l"(source));
}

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
    UNROLL
    for (int i = 0; i < LETTER_WORDS; i++)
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
