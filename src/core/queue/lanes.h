/* A lane is a queue with the scratch memory that its commands use. Routines enqueue on the handle's, and
   reach another by exchanging the two. */

#ifndef CLMI_CORE_QUEUE_LANES_H
#define CLMI_CORE_QUEUE_LANES_H

#include "../base/base.h"
#include "../base/checks.h"
#include "../base/failure.h"
#include "../base/state.h"
#include "../base/views.h"
#include "scratch.h"

typedef struct clmi_lane {
    cl_command_queue queue;
    int out_of_order, is_ordered;
    clmi_scratch scratch;
    clm_int scratch_limit;
    cl_mem counters;
} clmi_lane;

CLMI_SHARED cl_command_queue clmi_create_queue_with(clm_handle h, cl_command_queue_properties properties) {
    cl_int code = CL_SUCCESS;
    if (h->status)
        return NULL;
/* Deprecated by OpenCL 2.0, whose replacement a 1.2 driver lacks. */
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif
    cl_command_queue queue = clCreateCommandQueue(h->context, h->device.info.device, properties, &code);
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
    return clmi_cl(h, code, "clCreateCommandQueue") ? NULL : queue;
}

static cl_command_queue clmi_create_queue(clm_handle h) {
    return clmi_create_queue_with(h, h->settings.profiler ? CL_QUEUE_PROFILING_ENABLE : 0);
}

/* A second call changes back. */
CLMI_SHARED void clmi_change_lane(clm_handle h, clmi_lane *lane) {
    const clmi_lane left = {h->queue,   h->out_of_order,           h->is_ordered,
                            h->scratch, h->settings.scratch_limit, h->counters};
    h->queue = lane->queue;
    h->out_of_order = lane->out_of_order;
    h->is_ordered = lane->is_ordered;
    h->scratch = lane->scratch;
    h->settings.scratch_limit = lane->scratch_limit;
    h->counters = lane->counters;
    *lane = left;
}

/* An in-order queue with no scratch memory yet. */
CLMI_SHARED clmi_lane clmi_lane_on(cl_command_queue queue, clm_int scratch_limit) {
    clmi_lane lane;
    memset(&lane, 0, sizeof lane);
    lane.queue = queue;
    lane.scratch_limit = scratch_limit;
    return lane;
}

/* Changes back from such a lane, and releases all that it has. */
CLMI_SHARED void clmi_end_own_lane(clm_handle h, clmi_lane *lane) {
    clmi_change_lane(h, lane);
    clmi_release_scratch(&lane->scratch);
    clmi_release_buffer(lane->counters);
    clReleaseCommandQueue(lane->queue);
}

/* The handle's second queue. Its scratch memory is taken from the first lane's, so one limit holds for both.
   The first lane must join it before that memory is given back, and before the call ends.
 */
CLMI_SHARED clmi_lane clmi_side_lane(clm_handle h, clm_int scratch_bytes) {
    if (!h->side_queue)
        h->side_queue = clmi_create_queue(h);
    const clmi_vector words = clmi_scratch_take(h, CLM_INT32, scratch_bytes / 4);
    clmi_lane lane = clmi_lane_on(h->side_queue, h->scratch.used);
    lane.scratch.buffer = words.buffer;
    lane.scratch.used = 4 * words.offset;
    lane.scratch.capacity = lane.scratch_limit;
    return lane;
}

/* An event that completes with all that the current lane has been given, or NULL after a failure. The flush
   lets another queue wait for it. */
CLMI_SHARED cl_event clmi_signal(clm_handle h) {
    cl_event event = NULL;
    if (!h->status &&
        !clmi_cl(h, clEnqueueMarkerWithWaitList(h->queue, 0, NULL, &event), "clEnqueueMarkerWithWaitList") &&
        clmi_cl(h, clFlush(h->queue), "clFlush")) {
        clReleaseEvent(event);
        event = NULL;
    }
    return event;
}

/* Makes the current lane wait for the event, even after a failure, and releases it. NULL is allowed. */
CLMI_SHARED void clmi_await(clm_handle h, cl_event event) {
    if (!event)
        return;
    clmi_cl(h, clEnqueueBarrierWithWaitList(h->queue, 1, &event, NULL), "clEnqueueBarrierWithWaitList");
    clReleaseEvent(event);
}

/* Makes the current lane wait for all that the other has been given. */
CLMI_SHARED void clmi_join_lane(clm_handle h, clmi_lane *other) {
    clmi_change_lane(h, other);
    cl_event done = clmi_signal(h);
    clmi_change_lane(h, other);
    clmi_await(h, done);
}

CLM_API clm_status clm_record(clm_handle h, cl_event *event) {
    if (!clmi_begin(h, __func__))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_pointer(h, "event", event);
    if (event)
        *event = clmi_signal(h);
    return h->status;
}

#endif
