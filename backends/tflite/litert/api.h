// LiteRT's C API: from the SDK's headers, or else the part in use, as LiteRT 2.2.0 has it.
// release.h refuses any other release, so change the two files together.
#pragma once

#ifdef NNGAUGE_TFLITE_HEADERS

#include <litert/c/litert_compiled_model.h>
#include <litert/c/litert_environment.h>
#include <litert/c/litert_model.h>
#include <litert/c/litert_opaque_options.h>
#include <litert/c/litert_options.h>
#include <litert/c/litert_profiler.h>
#include <litert/c/litert_tensor_buffer.h>

#else

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(modernize-*,performance-enum-size): these declarations follow a C interface.
extern "C" {

using LiteRtEnvironment = struct LiteRtEnvironmentT*;
using LiteRtModel = struct LiteRtModelT*;
using LiteRtOptions = struct LiteRtOptionsT*;
using LiteRtOpaqueOptions = struct LiteRtOpaqueOptionsT*;
using LiteRtCompiledModel = struct LiteRtCompiledModelT*;
using LiteRtTensorBuffer = struct LiteRtTensorBufferT*;
using LiteRtProfiler = struct LiteRtProfilerT*;

enum LiteRtStatus : int { kLiteRtStatusOk = 0, kLiteRtStatusErrorUnsupported = 5 };
enum LiteRtHwAccelerators : int { kLiteRtHwAcceleratorCpu = 1, kLiteRtHwAcceleratorGpu = 2 };
enum LiteRtAnyType : int { kLiteRtAnyTypeInt = 2, kLiteRtAnyTypeString = 8 };
enum LiteRtEnvOptionTag : int {
  kLiteRtEnvOptionTagRuntimeLibraryDir = 22,
  kLiteRtEnvOptionTagAutoRegisterAccelerators = 24,
  kLiteRtEnvOptionTagMinLoggerSeverity = 25
};
enum LiteRtElementType : int {};
enum LiteRtProfilerEventType : int {
  OPERATOR_INVOKE_EVENT = 2,
  DELEGATE_PROFILED_OPERATOR_INVOKE_EVENT = 8
};

struct LiteRtEnvOption {
  LiteRtEnvOptionTag tag;
  struct {
    LiteRtAnyType type;
    union {
      std::int64_t int_value;
      const char* str_value;
    };
  } value;
};

#define LITERT_TENSOR_MAX_RANK 8
struct LiteRtLayout {
  unsigned rank : 7;
  unsigned has_strides : 1;
  std::int32_t dimensions[LITERT_TENSOR_MAX_RANK];
  std::uint32_t strides[LITERT_TENSOR_MAX_RANK];
};

struct LiteRtRankedTensorType {
  LiteRtElementType element_type;
  LiteRtLayout layout;
};

struct ProfiledEventData {
  const char* tag;
  LiteRtProfilerEventType event_type;
  std::uint64_t start_timestamp_us;
  std::uint64_t elapsed_time_us;
  std::size_t memory_use[6];
  std::uint64_t event_metadata1;
  std::uint64_t event_metadata2;
  int event_source;
};

static_assert(sizeof(LiteRtLayout) == 68 && sizeof(LiteRtRankedTensorType) == 72);
static_assert(sizeof(void*) != 8 ||
              (sizeof(LiteRtEnvOption) == 24 && sizeof(ProfiledEventData) == 104));

LiteRtStatus LiteRtCreateEnvironment(int count, const LiteRtEnvOption*, LiteRtEnvironment*);
void LiteRtDestroyEnvironment(LiteRtEnvironment);
LiteRtStatus LiteRtCreateModelFromBuffer(LiteRtEnvironment, const void*, std::size_t, LiteRtModel*);
void LiteRtDestroyModel(LiteRtModel);

LiteRtStatus LiteRtCreateOptions(LiteRtOptions*);
void LiteRtDestroyOptions(LiteRtOptions);
LiteRtStatus LiteRtSetOptionsHardwareAccelerators(LiteRtOptions, int accelerators);
LiteRtStatus LiteRtCreateOpaqueOptions(const char* id, void* payload, void (*destroy)(void*),
                                       LiteRtOpaqueOptions*);
LiteRtStatus LiteRtAddOpaqueOptions(LiteRtOptions, LiteRtOpaqueOptions);

LiteRtStatus LiteRtCreateCompiledModel(LiteRtEnvironment, LiteRtModel, LiteRtOptions,
                                       LiteRtCompiledModel*);
void LiteRtDestroyCompiledModel(LiteRtCompiledModel);
LiteRtStatus LiteRtCompiledModelIsFullyAccelerated(LiteRtCompiledModel, bool*);
LiteRtStatus LiteRtCompiledModelGetErrorMessages(LiteRtCompiledModel, char** to_free);
LiteRtStatus LiteRtCompiledModelResizeInputTensor(LiteRtCompiledModel, std::size_t signature,
                                                  std::size_t input, const int* sizes,
                                                  std::size_t rank);
LiteRtStatus LiteRtGetCompiledModelOutputTensorLayouts(LiteRtCompiledModel, std::size_t signature,
                                                       std::size_t count, LiteRtLayout*,
                                                       bool allocate);
LiteRtStatus LiteRtRunCompiledModel(LiteRtCompiledModel, std::size_t signature,
                                    std::size_t input_count, LiteRtTensorBuffer* inputs,
                                    std::size_t output_count, LiteRtTensorBuffer* outputs);

LiteRtStatus LiteRtCreateTensorBufferFromHostMemory(const LiteRtRankedTensorType*, void*,
                                                    std::size_t, void (*release)(void*),
                                                    LiteRtTensorBuffer*);
void LiteRtDestroyTensorBuffer(LiteRtTensorBuffer);

LiteRtStatus LiteRtCompiledModelGetProfiler(LiteRtCompiledModel, LiteRtProfiler*);
LiteRtStatus LiteRtStartProfiler(LiteRtProfiler);
LiteRtStatus LiteRtGetNumProfilerEvents(LiteRtProfiler, int*);
LiteRtStatus LiteRtGetProfilerEvents(LiteRtProfiler, int count, ProfiledEventData*);

}  // extern "C"
// NOLINTEND(modernize-*,performance-enum-size)

#endif
