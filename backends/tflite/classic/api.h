// TensorFlow Lite's classic C API: from the SDK's headers, or else the part in use, which has not
// changed since it was added.
#pragma once

#ifdef NNGAUGE_TFLITE_HEADERS

#include <tensorflow/lite/c/c_api.h>

#else

#include <cstdarg>
#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(performance-enum-size): these declarations follow a C interface.
extern "C" {

struct TfLiteDelegate;
struct TfLiteInterpreter;
struct TfLiteInterpreterOptions;
struct TfLiteModel;
struct TfLiteTensor;
enum TfLiteStatus : int { kTfLiteOk = 0, kTfLiteError = 1 };

#pragma GCC visibility push(default)
const char* TfLiteVersion();

TfLiteModel* TfLiteModelCreate(const void* data, std::size_t bytes);
void TfLiteModelDelete(TfLiteModel* model);

TfLiteInterpreterOptions* TfLiteInterpreterOptionsCreate();
void TfLiteInterpreterOptionsDelete(TfLiteInterpreterOptions* options);
void TfLiteInterpreterOptionsSetNumThreads(TfLiteInterpreterOptions* options, std::int32_t threads);
void TfLiteInterpreterOptionsAddDelegate(TfLiteInterpreterOptions* options,
                                         TfLiteDelegate* delegate);
void TfLiteInterpreterOptionsSetErrorReporter(TfLiteInterpreterOptions* options,
                                              void (*reporter)(void*, const char*, va_list),
                                              void* user_data);

TfLiteInterpreter* TfLiteInterpreterCreate(const TfLiteModel* model,
                                           const TfLiteInterpreterOptions* options);
void TfLiteInterpreterDelete(TfLiteInterpreter* interpreter);
TfLiteStatus TfLiteInterpreterResizeInputTensor(TfLiteInterpreter* interpreter, std::int32_t index,
                                                const int* sizes, std::int32_t rank);
TfLiteStatus TfLiteInterpreterAllocateTensors(TfLiteInterpreter* interpreter);
TfLiteStatus TfLiteInterpreterInvoke(TfLiteInterpreter* interpreter);
TfLiteTensor* TfLiteInterpreterGetInputTensor(const TfLiteInterpreter* interpreter,
                                              std::int32_t index);
const TfLiteTensor* TfLiteInterpreterGetOutputTensor(const TfLiteInterpreter* interpreter,
                                                     std::int32_t index);

std::int32_t TfLiteTensorNumDims(const TfLiteTensor* tensor);
std::int32_t TfLiteTensorDim(const TfLiteTensor* tensor, std::int32_t axis);
void* TfLiteTensorData(const TfLiteTensor* tensor);
#pragma GCC visibility pop

}  // extern "C"
// NOLINTEND(performance-enum-size)

#endif

#ifdef NNGAUGE_TFLITE_PROFILER_HEADER

#include <tensorflow/lite/profiling/telemetry/c/profiler.h>

#else

struct TfLiteTelemetrySettings;
struct TfLiteTelemetryProfilerStruct {
  using Self = TfLiteTelemetryProfilerStruct;
  void* data;
  void (*ReportTelemetryEvent)(Self*, const char* name, uint64_t status);
  void (*ReportTelemetryOpEvent)(Self*, const char* name, int64_t op, int64_t subgraph,
                                 uint64_t status);
  void (*ReportSettings)(Self*, const char* name, const TfLiteTelemetrySettings*);
  uint32_t (*ReportBeginOpInvokeEvent)(Self*, const char* name, int64_t op, int64_t subgraph);
  void (*ReportEndOpInvokeEvent)(Self*, uint32_t handle);
  void (*ReportOpInvokeEvent)(Self*, const char* name, uint64_t elapsed_us, int64_t op,
                              int64_t subgraph);
};

#endif

// This is null in a library without the experimental API. Despite "telemetry" in its name, it sends
// nothing: it only calls the profiler back.
extern "C" __attribute__((weak, visibility("default"))) void
TfLiteInterpreterOptionsSetTelemetryProfiler(TfLiteInterpreterOptions* options,
                                             TfLiteTelemetryProfilerStruct* profiler);
