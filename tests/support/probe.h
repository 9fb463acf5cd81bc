/* Small pieces of work with known answers, for tests whose subject is the runtime. They make no checks of
   their own, so any thread may call them. */

#ifndef PROBE_H
#define PROBE_H

#include "harness.h"

/* Whether the routine succeeded and gave the right answer. */
int probe_swap(clm_handle h);
int probe_gemm(clm_handle h);

/* Another queue on the handle's device. NULL if the device cannot have those properties. */
cl_command_queue probe_queue(clm_handle h, cl_command_queue_properties properties);

/* Oclgrind runs a queue inside clFlush and clReleaseCommandQueue, which behind a held event never return. */
int probe_flush_returns(clm_handle h);

#endif
