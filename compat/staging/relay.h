/* Moves a large array through pinned memory, which a GPU reads and writes several times faster. One thread
   cannot copy as fast as the bus moves. So several take turns on the bus, each with a slot of the pinned
   memory that it packs or unpacks while the others' slots travel. */

#ifndef STAGING_RELAY_H
#define STAGING_RELAY_H

#include "arrays.h"

enum { RELAY_SLOT_BYTES = 4 << 20, RELAY_THREADS = 16 };

typedef struct relay relay;

/* Moves an array between the host and its packed copy in array->buffer. Blocks. */
clm_status relay_move(clm_handle h, int is_upload, const stage_array *array);

/* Uploads an array, which may be empty. Each thread that finds no piece left goes straight on to `sequel`,
   with its own number. It must call relay_await before it uses `h`. Blocks. */
typedef void (*relay_sequel)(void *context, int thread, relay *upload);
clm_status relay_upload_before(clm_handle h, const stage_array *array, relay_sequel sequel, void *context);

/* Returns whether the whole array has arrived, once no piece is on its way. */
int relay_await(relay *upload);

/* A move by one thread of a sequel, which has a handle of its own. Blocks. */
clm_status relay_move_alone(clm_handle h, int thread, int is_upload, const stage_array *array);

void relay_release(clm_handle h);

#endif
