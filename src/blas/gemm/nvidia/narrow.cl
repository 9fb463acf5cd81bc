// Two floats in one word of the 16-bit type, the first in its low half.

#include "../../../core/program/prelude.cl"

#if TYPE == TYPE_HALF
#define NARROW "f16"
#else
#define NARROW "bf16"
#endif

INLINE uint narrowed(float first, float second) {
    uint word;
    asm("cvt.rn." NARROW "x2.f32 %0, %1, %2;" : "=r"(word) : "f"(second), "f"(first));
    return word;
}
