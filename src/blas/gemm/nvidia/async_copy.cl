// Copies from global to local memory that bypass the registers (compute capability 8.0).

#include "../../../core/program/prelude.cl"

INLINE uint shared_address(local const void *pointer) {
    return (uint)(size_t)pointer;
}

#define COPY_IF(cache, bytes)                                                                                \
    "{ .reg .pred p; setp.ne.s32 p, %2, 0; @p cp.async." cache ".shared.global.L2::128B [%0], [%1], " bytes  \
    "; }"

// `bytes` is a constant: 4, 8 or 16. The condition is a predicate, so that the main loop has no branch.
INLINE void copy_async_if(bool condition, uint target, global const void *source, int bytes) {
    if (bytes == 16)
        asm volatile(COPY_IF("cg", "16")::"r"(target), "l"(source), "r"((int)condition) : "memory");
    else if (bytes == 8)
        asm volatile(COPY_IF("ca", "8")::"r"(target), "l"(source), "r"((int)condition) : "memory");
    else
        asm volatile(COPY_IF("ca", "4")::"r"(target), "l"(source), "r"((int)condition) : "memory");
}

// Gives zero if the condition does not hold.
INLINE ushort load_short_if(bool condition, global const void *source) {
    ushort value = 0;
    asm("{ .reg .pred p; setp.ne.s32 p, %2, 0; @p ld.global.nc.u16 %0, [%1]; }"
        : "+h"(value)
        : "l"(source), "r"((int)condition));
    return value;
}

INLINE void store_short_if(bool condition, uint target, ushort value) {
    asm volatile("{ .reg .pred p; setp.ne.s32 p, %2, 0; @p st.shared.u16 [%0], %1; }" ::"r"(target),
                 "h"(value), "r"((int)condition)
                 : "memory");
}

// Closes a group of copies.
INLINE void commit_copies(void) {
    asm volatile("cp.async.commit_group;" ::: "memory");
}

// Waits until this work-item has at most `pending` groups in flight.
#define WAIT_FOR_COPIES(pending) asm volatile("cp.async.wait_group %0;" ::"n"(pending) : "memory")
