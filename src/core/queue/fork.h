/* A driver that was started before a fork has no threads in the child. It still makes contexts and queues
   there, and then never runs a command. So a new handle in a child sends one, and sees whether it completes.
 */

#ifndef CLMI_CORE_QUEUE_FORK_H
#define CLMI_CORE_QUEUE_FORK_H

#include "../base/base.h"
#include "../base/failure.h"
#include "../base/state.h"
#include "lanes.h"

#ifdef __linux__

#include <fcntl.h>
#include <poll.h>
#include <time.h>
#include <unistd.h>

/* The kernel keeps a flag from fork until exec. The flags are the seventh field after the program's name. */
static int clmi_is_forked_child(void) {
    enum { FORKED_WITHOUT_EXEC = 0x40 };
    char text[256] = "";
    const int file = open("/proc/self/stat", O_RDONLY);
    const char *field = file >= 0 && read(file, text, sizeof text - 1) > 0 ? strrchr(text, ')') : NULL;
    if (file >= 0)
        close(file);
    for (int i = 0; i < 7 && field; i++)
        field = strchr(field + 1, ' ');
    return field && (strtoul(field, NULL, 10) & FORKED_WITHOUT_EXEC);
}

/* A CPU device that is only busy with other work shows in the time that the process uses meanwhile. */
static void clmi_check_driver_is_alive(clm_handle h) {
    enum { LOOKS = 200, PAUSE_MILLISECONDS = 5 };
    if (!clmi_is_forked_child())
        return;
    /* NVIDIA's driver makes no context there. */
    if (h->status && h->status != CLM_ERROR_INVALID_ARGUMENT) {
        const clm_status status = h->status;
        char reason[sizeof h->message];
        snprintf(reason, sizeof reason, "%s", h->message + strlen(h->routine) + 2);
        clmi_clear_failure(h);
        clmi_fail(h, status, "%s. This is a forked process, and OpenCL, once started, does not survive fork",
                  reason);
    }
    if (h->status)
        return;
    clmi_lane lane = clmi_lane_on(clmi_create_queue(h), 0);
    clmi_change_lane(h, &lane);
    cl_event event = clmi_signal(h);
    clmi_change_lane(h, &lane);
    const clock_t start = clock();
    cl_int state = CL_QUEUED;
    for (int i = 0; i < LOOKS && state > CL_COMPLETE && !h->status; i++) {
        poll(NULL, 0, i > 0 ? PAUSE_MILLISECONDS : 0);
        clmi_cl(h, clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL),
                "clGetEventInfo");
    }
    if (state > CL_COMPLETE && clock() - start < CLOCKS_PER_SEC / 10)
        clmi_refuse_forked_child(h, CLM_ERROR_NO_DEVICE);
    if (event)
        clReleaseEvent(event);
    if (lane.queue)
        clReleaseCommandQueue(lane.queue);
}

#else

static void clmi_check_driver_is_alive(clm_handle h) {
    (void)h;
}

#endif

#endif
