// CLBlast has no handles, so the process keeps one for each queue.

#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "clmagma_lite.h"

namespace layer {

struct Queue {
    Queue() = default;
    Queue(const Queue &) = delete;
    Queue &operator=(const Queue &) = delete;
    ~Queue();

    clm_handle handle = nullptr;
    std::mutex in_use;
    std::map<std::pair<std::string, clm_type>, cl_kernel> kernels; // the layer's own
};

// Throws the status if no handle can be made.
std::shared_ptr<Queue> entry_for(cl_command_queue queue);

void forget_queues();

} // namespace layer
