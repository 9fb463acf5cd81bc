// A warpgroup's TILE_M x 64 block of float sums, which wgmma updates straight from local memory.
//
// The instruction computes the transpose, B^T A^T, so that a work-item's neighbouring sums are neighbours in
// a column of C. Lane 4 g + q of warp w holds columns 16 w + g and 16 w + g + 8, and in them rows 2 q and 2 q
// + 1 of every eight.

#include "../tile.cl"
#include "bulk_copy.cl"

#define SUM_ROWS (TILE_M / 4)
#define SUM_COLS 2
#define SUMS_ARE_CHUNKS 0

// A box of 64 lines, and eight lines of it, in bytes.
#define BOX_BYTES 8192
#define BOX_GROUP_BYTES 1024

INLINE int sum_row(uint i) {
    return (uint)get_local_id(0) % 4 * 2 + i / 2 * 8 + i % 2;
}

INLINE int sum_col(uint j) {
    return (uint)get_local_id(0) / 32 * 16 + (uint)get_local_id(0) % 32 / 4 + 8 * j;
}

// Tells wgmma where one step of a staged slice is. Its fields, in units of 16 bytes: the address, the
// distance between boxes along the outer direction, and that between groups of eight lines. Bit 62 selects
// the swizzle.
INLINE ulong describe_step(side which, uint slice, int step) {
    const uint address =
        (slice & 0x3ffff) + step * STEP_K * ELEMENT_BYTES * (is_along_k(which) ? 1 : BOX_LENGTH);
    return address >> 4 | (ulong)(is_along_k(which) ? 1 : BOX_BYTES >> 4) << 16 |
           (ulong)(BOX_GROUP_BYTES >> 4) << 32 | 1UL << 62;
}

#if TYPE == TYPE_HALF
#define DEPTH_AND_TYPES "k16.f32.f16.f16"
#elif TYPE == TYPE_BFLOAT16
#define DEPTH_AND_TYPES "k16.f32.bf16.bf16"
#else
#define DEPTH_AND_TYPES "k8.f32.tf32.tf32"
#endif

#if IS_16_BIT
#define TRANSPOSES(operands) ", " operands
#else
#define TRANSPOSES(operands)
#endif

#define SUMS_4(i) "+f"(sums[0][i]), "+f"(sums[0][i + 1]), "+f"(sums[1][i]), "+f"(sums[1][i + 1])
#define SUMS_16(i) SUMS_4(i), SUMS_4(i + 2), SUMS_4(i + 4), SUMS_4(i + 6)
#define SUMS_64(i) SUMS_16(i), SUMS_16(i + 8), SUMS_16(i + 16), SUMS_16(i + 24)
#define LOW_REGISTERS                                                                                        \
    "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,"                                                 \
    "%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31,"                                       \
    "%32,%33,%34,%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47,"                                       \
    "%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63"
#define HIGH_REGISTERS                                                                                       \
    "%64,%65,%66,%67,%68,%69,%70,%71,%72,%73,%74,%75,%76,%77,%78,%79,"                                       \
    "%80,%81,%82,%83,%84,%85,%86,%87,%88,%89,%90,%91,%92,%93,%94,%95,"                                       \
    "%96,%97,%98,%99,%100,%101,%102,%103,%104,%105,%106,%107,%108,%109,%110,%111,"                           \
    "%112,%113,%114,%115,%116,%117,%118,%119,%120,%121,%122,%123,%124,%125,%126,%127"

// After the sums come: the two descriptors, whether to add, and whether each operand is transposed.
#define WGMMA_FORM(shape, sums, descriptors, adds, transposes)                                               \
    "{ .reg .pred p; setp.ne.s32 p, " adds ", 0; wgmma.mma_async.sync.aligned." shape DEPTH_AND_TYPES        \
    " {" sums "}, " descriptors ", p, 1, 1" TRANSPOSES(transposes) "; }"

#if TILE_M == 256
#define ALL_SUMS SUMS_64(0), SUMS_64(32)
#define WGMMA WGMMA_FORM("m64n256", LOW_REGISTERS "," HIGH_REGISTERS, "%128, %129", "%130", "%131, %132")
#else
#define ALL_SUMS SUMS_64(0)
#define WGMMA WGMMA_FORM("m64n128", LOW_REGISTERS, "%64, %65", "%66", "%67, %68")
#endif

// Starts the products of one slice, which add to the sums or replace them.
INLINE void start_slice(scalar sums[SUM_COLS][SUM_ROWS], uint a_slice, uint b_slice, bool adds) {
    asm volatile(SM90A("wgmma.fence.sync.aligned;") : ALL_SUMS::"memory");
    UNROLL
    for (int step = 0; step < TILE_K / STEP_K; step++)
        asm volatile(SM90A(WGMMA)
                     : ALL_SUMS
                     : "l"(describe_step(OPERAND_B, b_slice, step)),
                       "l"(describe_step(OPERAND_A, a_slice, step)), "r"((int)(adds || step > 0)),
                       "n"(!B_ALONG_K), "n"(!A_ALONG_K));
    asm volatile(SM90A("wgmma.commit_group.sync.aligned;")::: "memory");
}

INLINE void finish_previous_slice(void) {
    asm volatile(SM90A("wgmma.wait_group.sync.aligned 1;")::: "memory");
}

INLINE void finish_all_slices(scalar sums[SUM_COLS][SUM_ROWS]) {
    asm volatile(SM90A("wgmma.wait_group.sync.aligned 0;") : ALL_SUMS::"memory");
}
