// A warpgroup's TILE_M x 64 block of float sums, which wgmma updates straight from local memory.
//
// The instruction computes the transpose, B^T A^T, so that a work-item's neighbouring sums are neighbours in
// a column of C. Lane 4 g + q of warp w holds columns 16 w + g and 16 w + g + 8, and in them rows 2 q and
// 2 q + 1 of every eight. In a complex split product, those two rows are the parts of one number.

#include "../tile.cl"
#include "gates.cl"

#define CONSUMERS (2 * TILE_N)
#define SUM_ROWS (TILE_M / 4)
#define SUM_COLS 2
#define SUMS_ARE_CHUNKS 0

INLINE int sum_row(uint i) {
    const uint q = (uint)get_local_id(0) % 4;
    return IS_COMPLEX ? q + 4 * i : 2 * q + i / 2 * 8 + i % 2;
}

INLINE int sum_col(uint j) {
    return (uint)get_local_id(0) / 32 * 16 + (uint)get_local_id(0) % 32 / 4 + 8 * j;
}

// Whether any of this warp's columns is in C.
INLINE bool holds_columns(const tile *t) {
    return uniform((uint)get_local_id(0) / 32 * 16) < t->cols;
}

#define FOR_OWN_TILES(index, p)                                                                              \
    for (uint index = get_group_id(0); index < (p)->whole_tiles + (p)->split_tiles * (p)->splits;            \
         index += get_num_groups(0))

// Tells wgmma where an operand is. Groups of eight lines are `group_bytes` apart. `box_bytes` is the distance
// between boxes along the outer direction, or without a swizzle that between 16-byte pieces along k.
INLINE ulong describe(uint address, uint box_bytes, uint group_bytes) {
    return (address & 0x3ffff) >> 4 | box_bytes >> 4 << 16 | (ulong)(group_bytes >> 4) << 32;
}

#define SWIZZLED (1UL << 62)

#if IS_SPLIT
#define REAL_ROWS 128
#define FORM "k16.f32.f16.f16"
#else
#define REAL_ROWS TILE_M
#if TYPE == TYPE_HALF
#define FORM "k16.f32.f16.f16"
#elif TYPE == TYPE_BFLOAT16
#define FORM "k16.f32.bf16.bf16"
#else
#define FORM "k8.f32.tf32.tf32"
#endif
#endif

#define AS_TEXT(x) #x
#define TEXT_OF(x) AS_TEXT(x)
#define PASTED(a, b) a##b
#define WITH_SUFFIX(a, b) PASTED(a, b)

#if IS_SPLIT
#define TRANSPOSES ", 0, 0"
#elif IS_16_BIT
#define TRANSPOSES ", 1 - " TEXT_OF(B_ALONG_K) ", 1 - " TEXT_OF(A_ALONG_K)
#else
#define TRANSPOSES
#endif

// The operands of the instruction for each number of rows. The first three are not sums.
#define SUMS_4(i) "+f"(sums[0][i]), "+f"(sums[0][i + 1]), "+f"(sums[1][i]), "+f"(sums[1][i + 1])
#define SUMS_16(i) SUMS_4(i), SUMS_4(i + 2), SUMS_4(i + 4), SUMS_4(i + 6)
#define SUMS_64 SUMS_16(0), SUMS_16(8)
#define SUMS_96 SUMS_64, SUMS_16(16)
#define SUMS_128 SUMS_96, SUMS_16(24)
#define SUMS_160 SUMS_128, SUMS_16(32)
#define SUMS_192 SUMS_160, SUMS_16(40)
#define SUMS_224 SUMS_192, SUMS_16(48)
#define SUMS_256 SUMS_224, SUMS_16(56)
// clang-format off
#define REGISTERS_64 "%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,%16,%17,%18" \
    ",%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31,%32,%33,%34"
#define REGISTERS_96 REGISTERS_64 ",%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47,%48,%49,%50"
#define REGISTERS_128 REGISTERS_96 ",%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63,%64,%65,%66"
#define REGISTERS_160 REGISTERS_128 ",%67,%68,%69,%70,%71,%72,%73,%74,%75,%76,%77,%78,%79,%80,%81,%82"
#define REGISTERS_192 REGISTERS_160 ",%83,%84,%85,%86,%87,%88,%89,%90,%91,%92,%93,%94,%95,%96,%97,%98"
#define REGISTERS_224 REGISTERS_192 \
    ",%99,%100,%101,%102,%103,%104,%105,%106,%107,%108,%109,%110,%111,%112,%113,%114"
#define REGISTERS_256 REGISTERS_224 \
    ",%115,%116,%117,%118,%119,%120,%121,%122,%123,%124,%125,%126,%127,%128,%129,%130"
// clang-format on
#define ALL_SUMS WITH_SUFFIX(SUMS_, REAL_ROWS)

#define WGMMA                                                                                                \
    "{ .reg .pred p; setp.ne.s32 p, %2, 0; wgmma.mma_async.sync.aligned.m64n" TEXT_OF(REAL_ROWS) FORM        \
        " {" WITH_SUFFIX(REGISTERS_, REAL_ROWS) "}, %0, %1, p, 1, 1" TRANSPOSES "; }"

INLINE void open_products(float sums[SUM_COLS][REAL_ROWS / 4]) {
    asm volatile(SM90A("wgmma.fence.sync.aligned;") : ALL_SUMS::"memory");
}

// The product adds to the sums, or replaces them. The inputs pose as outputs, so that their numbers come
// first.
INLINE void start_product(float sums[SUM_COLS][REAL_ROWS / 4], ulong a, ulong b, int adds) {
    asm volatile(SM90A(WGMMA) : "+l"(b), "+l"(a), "+r"(adds), ALL_SUMS);
}

INLINE void close_products(void) {
    asm volatile(SM90A("wgmma.commit_group.sync.aligned;")::: "memory");
}

INLINE void finish_previous_products(void) {
    asm volatile(SM90A("wgmma.wait_group.sync.aligned 1;")::: "memory");
}

INLINE void finish_all_products(float sums[SUM_COLS][REAL_ROWS / 4]) {
    asm volatile(SM90A("wgmma.wait_group.sync.aligned 0;") : ALL_SUMS::"memory");
}
