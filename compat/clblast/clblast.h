// The C++ interface of CLBlast 1.5, on clmagma_lite. clblast_routines.h lists the routines.

#ifndef CLBLAST_CLBLAST_H_
#define CLBLAST_CLBLAST_H_

#include <cstdlib>
#include <string>
#include <unordered_map>

#include "clblast_routines.h"

namespace clblast {

#define CLBLAST_CPP_STATUS(name, value) k##name = value
#define CLBLAST_CPP_VALUE(type, name, value) k##name = value
#define CLBLAST_CPP_ENUMERATION(type, ...) enum class type { __VA_ARGS__ };
CLBLAST_CPP_ENUMERATION(StatusCode, CLBLAST_STATUS_CODES(CLBLAST_CPP_STATUS))
CLBLAST_ENUMERATIONS(CLBLAST_CPP_ENUMERATION, CLBLAST_CPP_VALUE)

#define CLBLAST_CPP_ROW(name, c_name, types, list)                                                           \
    template <typename T>                                                                                    \
    StatusCode name(list(CLBLAST_DECLARED, T, T), cl_command_queue *queue, cl_event *event = nullptr);

#define CLBLAST_TYPE(name) name
CLBLAST_ROUTINES(CLBLAST_CPP_ROW)
CLBLAST_REAL_ROUTINES(CLBLAST_CPP_ROW)

template <typename T, typename U>
StatusCode Her2k(CLBLAST_HER2K(CLBLAST_DECLARED, T, U), cl_command_queue *queue, cl_event *event = nullptr);

// No temporary buffer is needed, so its size is 0.
template <typename T>
StatusCode Gemm(CLBLAST_GEMM(CLBLAST_DECLARED, T, T), cl_command_queue *queue, cl_event *event = nullptr,
                cl_mem temp_buffer = nullptr);
template <typename T>
StatusCode GemmTempBufferSize(CLBLAST_TEMP(CLBLAST_DECLARED), cl_command_queue *queue,
                              size_t &temp_buffer_size);
#undef CLBLAST_TYPE

// Lets go of all queues, and of the programs that were built for them.
StatusCode ClearCache();

// The rest succeed, and do nothing: there are no parameters to tune.
StatusCode FillCache(cl_device_id device);
StatusCode RetrieveParameters(cl_device_id device, const std::string &kernel_name, Precision precision,
                              std::unordered_map<std::string, size_t> &parameters);
StatusCode OverrideParameters(cl_device_id device, const std::string &kernel_name, Precision precision,
                              const std::unordered_map<std::string, size_t> &parameters);

#define CLBLAST_TUNER_PARAMETERS(sizes)                                                                      \
    cl_command_queue *, CLBLAST_UNWRAP sizes, double, std::unordered_map<std::string, size_t> &
#define CLBLAST_CPP_TUNER(name, sizes) template <typename T> StatusCode name(CLBLAST_TUNER_PARAMETERS(sizes));
CLBLAST_TUNERS(CLBLAST_CPP_TUNER)

} // namespace clblast

#endif
