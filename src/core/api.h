/* What every program gets: handles, status codes and buffers. */

#ifndef CLMI_CORE_API_H
#define CLMI_CORE_API_H

#include "api/config.h"
#include "api/types.h"
#include "api/status.h"
#include "api/handle.h"
#include "api/buffers.h"

#endif
