// A ring of stages in local memory, which a producer fills with Hopper's copy engine and consumers empty.

#include "async_copy.cl"

// Hides an instruction until the host has changed the program's target to sm_90a.
#define SM90A(instruction) "/*@ " instruction " @*/"

// A gate is an mbarrier. It opens, and begins a new phase, after that many arrivals and all expected bytes.
INLINE void create_gate(uint gate, uint arrivals) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1; fence.proxy.async.shared::cta;" ::"r"(gate),
                 "r"(arrivals)
                 : "memory");
}

INLINE void arrive_if(bool condition, uint gate) {
    asm volatile(
        "{ .reg .pred p; setp.ne.s32 p, %1, 0; @p mbarrier.arrive.shared::cta.b64 _, [%0]; }" ::"r"(gate),
        "r"((int)condition)
        : "memory");
}

INLINE void arrive_expecting(uint gate, uint bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(gate), "r"(bytes) : "memory");
}

INLINE void wait_at(uint gate, uint parity) {
    asm volatile(
        "{ .reg .pred p; AGAIN: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1; @!p bra AGAIN; }" ::"r"(
            gate),
        "r"(parity)
        : "memory");
}

// Each stage has a gate that opens when it is full, and one that opens when it is empty.
typedef struct {
    uint slices, gates; // addresses in local memory
    uint stage, parity;
} ring;

INLINE uint full_gate(const ring *r, uint stage) {
    return r->gates + 8 * stage;
}

INLINE uint empty_gate(const ring *r, uint stage) {
    return r->gates + 8 * (STAGES + stage);
}

// Each `stage` must be given by one work-item, and a barrier must follow.
INLINE ring open_ring(uint slices, local ulong *gates, uint stage, uint warpgroups) {
    const ring r = {slices, shared_address(gates), 0, 0};
    if (stage < STAGES) {
        create_gate(full_gate(&r, stage), 1);
        create_gate(empty_gate(&r, stage), warpgroups);
    }
    return r;
}

INLINE void advance(ring *r) {
    r->parity ^= r->stage == STAGES - 1;
    r->stage = r->stage == STAGES - 1 ? 0 : r->stage + 1;
}

// Waits until the stage is empty, and returns the gate at which that many bytes are then expected.
INLINE uint claim_stage(const ring *r, uint bytes) {
    wait_at(empty_gate(r, r->stage), r->parity ^ 1);
    arrive_expecting(full_gate(r, r->stage), bytes);
    return full_gate(r, r->stage);
}

// Tells the compiler that a whole warp has this value. It keeps wgmma asynchronous only under branches that
// it knows to be uniform, and is slow to issue it with other operands.
INLINE uint uniform(uint value) {
    asm volatile("shfl.sync.idx.b32 %0, %0, 0, 31, -1;" : "+r"(value));
    return value;
}
