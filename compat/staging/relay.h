/* Moves a large array through pinned memory, which a GPU reads and writes several times faster. */

#ifndef STAGING_RELAY_H
#define STAGING_RELAY_H

#include "arrays.h"

/* Between the host's array and its packed copy in array->buffer. Blocks. */
clm_status relay_move(clm_handle h, int is_upload, const stage_array *array);

void relay_release(clm_handle h);

#endif
