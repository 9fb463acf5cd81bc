/* The C interface of CLBlast 1.5, on clmagma_lite. clblast_routines.h lists the routines. */

#ifndef CLBLAST_CLBLAST_C_H_
#define CLBLAST_CLBLAST_C_H_

#include "clblast_routines.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CLBLAST_C_STATUS(name, value) CLBlast##name = value
#define CLBLAST_C_VALUE(type, name, value) CLBlast##type##name = value
#define CLBLAST_C_ENUMERATION(type, ...) typedef enum CLBlast##type##_{__VA_ARGS__} CLBlast##type;
CLBLAST_C_ENUMERATION(StatusCode, CLBLAST_STATUS_CODES(CLBLAST_C_STATUS))
CLBLAST_ENUMERATIONS(CLBLAST_C_ENUMERATION, CLBLAST_C_VALUE)

/* By its letter, a type and that of its real part. */
#define CLBLAST_C_S float, float
#define CLBLAST_C_D double, double
#define CLBLAST_C_C cl_float2, float
#define CLBLAST_C_Z cl_double2, double
#define CLBLAST_C_H cl_half, cl_half

#define CLBLAST_APPLY(list, ...) list(__VA_ARGS__)
#define CLBLAST_C_PARAMETERS(letter, list)                                                                   \
    CLBLAST_APPLY(list, CLBLAST_DECLARED, CLBLAST_C_##letter), cl_command_queue *queue, cl_event *event
#define CLBLAST_C_FUNCTION(prefix, letter, name, list)                                                       \
    CLBlastStatusCode CLBlast##prefix##name(CLBLAST_C_PARAMETERS(letter, list));
#define CLBLAST_C_ROW(cpp_name, name, types, list) types(CLBLAST_C_FUNCTION, name, list)
#define CLBLAST_C_GEMMS(prefix, letter, list)                                                                \
    CLBLAST_C_FUNCTION(prefix, letter, gemm, list)                                                           \
    CLBlastStatusCode CLBlast##prefix##gemmWithTempBuffer(CLBLAST_C_PARAMETERS(letter, list),                \
                                                          cl_mem temp_buffer);                               \
    CLBlastStatusCode CLBlast##prefix##GemmTempBufferSize(                                                   \
        CLBLAST_TEMP(CLBLAST_DECLARED), cl_command_queue *queue, size_t *temp_buffer_size);

#define CLBLAST_TYPE(name) CLBlast##name
CLBLAST_ROUTINES(CLBLAST_C_ROW)
CLBLAST_REAL_ROUTINES(CLBLAST_C_ROW)
CLBLAST_C_ROW(Her2k, her2k, CLBLAST_CZ, CLBLAST_HER2K)
CLBLAST_ALL(CLBLAST_C_GEMMS, CLBLAST_GEMM)
#undef CLBLAST_TYPE

/* Lets go of all queues, and of the programs that were built for them. */
CLBlastStatusCode CLBlastClearCache(void);

/* These two succeed, and do nothing. */
CLBlastStatusCode CLBlastFillCache(cl_device_id device);
CLBlastStatusCode CLBlastOverrideParameters(cl_device_id device, const char *kernel_name,
                                            CLBlastPrecision precision, size_t num_parameters,
                                            const char **parameters_names, const size_t *parameters_values);

#ifdef __cplusplus
}
#endif

#endif
