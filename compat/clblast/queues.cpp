#include "queues.hpp"

#include <cstdio>
#include <cstdlib>

#include "clblast.h"

namespace layer {
namespace {

struct Table {
    std::mutex lock;
    std::map<cl_command_queue, std::shared_ptr<Queue>> entries;
    long calls = 0;
};

// It is never destroyed, since at exit the driver may have shut down already.
Table &table() {
    static auto *const only = new Table;
    return *only;
}

// A clone of an idle handle on the same device brings along the programs built so far.
clm_status create_handle(cl_command_queue queue, clm_handle &handle) {
    for (const auto &[other_queue, other] : table().entries)
        if (const std::unique_lock idle(other->in_use, std::try_to_lock); idle) {
            if (clm_clone(other->handle, queue, &handle) == CLM_OK)
                return CLM_OK;
            clm_destroy(handle);
        }
    clm_desc desc = {};
    desc.queue = queue;
    return clm_create(&desc, &handle);
}

// A handle retains its queue, so one reference means that the program has released it.
void forget_abandoned_queues() {
    auto &entries = table().entries;
    for (auto entry = entries.begin(); entry != entries.end();) {
        cl_uint references = 0;
        clGetCommandQueueInfo(entry->first, CL_QUEUE_REFERENCE_COUNT, sizeof references, &references,
                              nullptr);
        entry = references == 1 ? entries.erase(entry) : std::next(entry);
    }
}

__attribute__((destructor)) void report() {
    if (table().calls > 0 && getenv("CLM_CLBLAST_REPORT"))
        fprintf(stderr, "clm clblast: %ld calls\n", table().calls);
}

} // namespace

Queue::~Queue() {
    for (const auto &[key, kernel] : kernels)
        if (kernel)
            clReleaseKernel(kernel);
    clm_destroy(handle);
}

std::shared_ptr<Queue> entry_for(cl_command_queue queue) {
    const std::lock_guard locked(table().lock);
    table().calls++;
    if (const auto known = table().entries.find(queue); known != table().entries.end())
        return known->second;
    const auto entry = std::make_shared<Queue>();
    if (!queue || create_handle(queue, entry->handle) != CLM_OK)
        throw clblast::StatusCode::kInvalidCommandQueue;
    forget_abandoned_queues();
    return table().entries[queue] = entry;
}

void forget_queues() {
    const std::lock_guard locked(table().lock);
    table().entries.clear();
}

} // namespace layer
