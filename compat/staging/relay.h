/* Moves a large array through pinned memory, which a GPU reads and writes several times faster. One thread
   cannot copy as fast as the bus moves. So several take turns on the bus, each with a slot of the pinned
   memory that it packs or unpacks while the others' slots travel. */

#ifndef STAGING_RELAY_H
#define STAGING_RELAY_H

#include "arrays.h"

enum { RELAY_SLOT_BYTES = 4 << 20, RELAY_THREADS = 12 };

/* Calls `work` on at most so many threads, each with its own number. Blocks. */
clm_status relay_share(clm_handle h, clm_int threads, void (*work)(void *context, int thread), void *context);

/* These move an array between the host and its packed copy in array->buffer, and block. The first shares the
   work out, and the second is for one thread of relay_share that has a handle of its own. */
clm_status relay_move(clm_handle h, int is_upload, const stage_array *array);
clm_status relay_move_alone(clm_handle h, int thread, int is_upload, const stage_array *array);

void relay_release(clm_handle h);

#endif
