/* The version, the system headers, and how public functions are declared. */

#ifndef CLMI_CORE_API_CONFIG_H
#define CLMI_CORE_API_CONFIG_H

/* The version of this header. clm_version gives that of the library that is linked. */
#define CLM_VERSION_MAJOR 0
#define CLM_VERSION_MINOR 3
#define CLM_VERSION_PATCH 0
#define CLM_VERSION_STRING "0.3.0"

#include <stddef.h>
#include <stdint.h>

/* The library calls only OpenCL 1.2, but what this include declares is all that the rest of the file will
   get. So unless the user has chosen a version, it declares every one, and marks nothing of 1.2 as
   deprecated. */
#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#define CLMI_CHOSE_OPENCL_VERSION
#ifndef CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#endif
#ifndef CL_USE_DEPRECATED_OPENCL_2_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#endif
#endif
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif
/* A later header may then define its own without a warning. */
#ifdef CLMI_CHOSE_OPENCL_VERSION
#undef CL_TARGET_OPENCL_VERSION
#endif

#ifdef __GNUC__
#define CLMI_MAYBE_UNUSED __attribute__((unused))
#define CLMI_OUT_OF_LINE __attribute__((noinline)) /* inlining these only slows the compiler */
#else
#define CLMI_OUT_OF_LINE
#define CLMI_MAYBE_UNUSED
#endif

/* Define CLM_API yourself to export the functions from a DLL. */
#ifndef CLM_API
#ifdef CLMAGMA_LITE_STATIC
#define CLM_API static CLMI_MAYBE_UNUSED CLMI_OUT_OF_LINE
#else
#define CLM_API extern CLMI_OUT_OF_LINE
#endif
#endif

#endif
