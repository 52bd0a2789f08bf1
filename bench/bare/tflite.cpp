#include <tflite/litert/api.h>
#include <tflite/litert/release.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "bare.h"

#ifndef NNGAUGE_TFLITE_HEADERS
// NOLINTBEGIN(modernize-*,performance-enum-size): these declarations follow a C interface.
extern "C" {
using LiteRtTensorBufferRequirements = struct LiteRtTensorBufferRequirementsT*;
enum LiteRtTensorBufferLockMode : int {
  kLiteRtTensorBufferLockModeRead,
  kLiteRtTensorBufferLockModeWrite
};
LiteRtStatus LiteRtGetCompiledModelInputBufferRequirements(LiteRtCompiledModel, std::size_t,
                                                           std::size_t,
                                                           LiteRtTensorBufferRequirements*);
LiteRtStatus LiteRtGetCompiledModelOutputBufferRequirements(LiteRtCompiledModel, std::size_t,
                                                            std::size_t,
                                                            LiteRtTensorBufferRequirements*);
LiteRtStatus LiteRtCreateManagedTensorBufferFromRequirements(LiteRtEnvironment,
                                                             const LiteRtRankedTensorType*,
                                                             LiteRtTensorBufferRequirements,
                                                             LiteRtTensorBuffer*);
LiteRtStatus LiteRtLockTensorBuffer(LiteRtTensorBuffer, void**, LiteRtTensorBufferLockMode);
LiteRtStatus LiteRtUnlockTensorBuffer(LiteRtTensorBuffer);
}
// NOLINTEND(modernize-*,performance-enum-size)
#endif

namespace {

// LiteRT wants its memory aligned, and XNNPACK reads a little past the end.
float* add_buffer(const LiteRtLayout& layout, std::vector<LiteRtTensorBuffer>& buffers) {
  std::size_t bytes = sizeof(float);
  for (unsigned axis = 0; axis < layout.rank; ++axis) bytes *= layout.dimensions[axis];
  bytes = (bytes / 4096 + 2) * 4096;
  void* const memory = std::aligned_alloc(4096, bytes);
  const LiteRtRankedTensorType type{LiteRtElementType{1}, layout};
  LiteRtCreateTensorBufferFromHostMemory(&type, memory, bytes, std::free, &buffers.emplace_back());
  return static_cast<float*>(memory);
}

// With the GPU's own buffers, as LiteRT's guide has it. Locking one for reading waits and
// downloads.
void use_gpu(Task& task, LiteRtEnvironment environment, LiteRtCompiledModel compiled,
             const LiteRtLayout& shape, const std::vector<LiteRtLayout>& layouts,
             const std::function<void(const Inference&)>& use) {
  const auto buffer = [&](auto ask, std::size_t index, const LiteRtLayout& layout) {
    LiteRtTensorBufferRequirements needs = nullptr;
    ask(compiled, 0, index, &needs);
    const LiteRtRankedTensorType type{LiteRtElementType{1}, layout};
    LiteRtTensorBuffer made = nullptr;
    LiteRtCreateManagedTensorBufferFromRequirements(environment, &type, needs, &made);
    return made;
  };
  LiteRtTensorBuffer input = buffer(LiteRtGetCompiledModelInputBufferRequirements, 0, shape);
  std::vector<LiteRtTensorBuffer> outputs(layouts.size());
  for (std::size_t i = 0; i < layouts.size(); ++i)
    outputs[i] = buffer(LiteRtGetCompiledModelOutputBufferRequirements, i, layouts[i]);
  use([&] {
    void* values = nullptr;
    LiteRtLockTensorBuffer(input, &values, kLiteRtTensorBufferLockModeWrite);
    std::copy(task.input.begin(), task.input.end(), static_cast<float*>(values));
    LiteRtUnlockTensorBuffer(input);
    LiteRtRunCompiledModel(compiled, 0, 1, &input, outputs.size(), outputs.data());
    float first = 0;
    for (LiteRtTensorBuffer output : outputs) {
      LiteRtLockTensorBuffer(output, &values, kLiteRtTensorBufferLockModeRead);
      if (output == outputs[0]) first = *static_cast<const float*>(values);
      LiteRtUnlockTensorBuffer(output);
    }
    return first;
  });
}

}  // namespace

void with_runtime(Task& task, const std::function<void(const Inference&)>& use) {
  const int devices = kLiteRtHwAcceleratorCpu | (task.on_gpu ? kLiteRtHwAcceleratorGpu : 0);
  const std::string folder = std::filesystem::path(nng::tfl::library_file()).parent_path();
  const std::vector<LiteRtEnvOption> settings{
      {kLiteRtEnvOptionTagAutoRegisterAccelerators, {kLiteRtAnyTypeInt, {.int_value = devices}}},
      {kLiteRtEnvOptionTagRuntimeLibraryDir,
       {kLiteRtAnyTypeString, {.str_value = folder.c_str()}}}};
  LiteRtEnvironment environment = nullptr;
  LiteRtCreateEnvironment(2, settings.data(), &environment);
  std::ifstream file(task.model);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  LiteRtModel model = nullptr;
  LiteRtCreateModelFromBuffer(environment, bytes.data(), bytes.size(), &model);
  LiteRtOptions options = nullptr;
  LiteRtCreateOptions(&options);
  LiteRtSetOptionsHardwareAccelerators(options, devices);
  LiteRtOpaqueOptions fp32 = nullptr;
  LiteRtCreateOpaqueOptions("gpu_options", strdup("precision = 2\n"), std::free, &fp32);
  LiteRtAddOpaqueOptions(options, fp32);
  for (const char* id : {"xnnpack", "cpu_delegate", "cpu_options"}) {
    LiteRtOpaqueOptions threads = nullptr;
    LiteRtCreateOpaqueOptions(id, strdup("num_threads = 1\n"), std::free, &threads);
    LiteRtAddOpaqueOptions(options, threads);
  }
  LiteRtCompiledModel compiled = nullptr;
  LiteRtCreateCompiledModel(environment, model, options, &compiled);

  LiteRtLayout shape{};
  for (const std::int64_t size : task.shape)
    shape.dimensions[shape.rank++] = static_cast<std::int32_t>(size);
  std::vector<LiteRtLayout> layouts(task.output_names.size());
  LiteRtGetCompiledModelOutputTensorLayouts(compiled, 0, layouts.size(), layouts.data(), true);
  if (task.on_gpu) return use_gpu(task, environment, compiled, shape, layouts, use);
  std::vector<LiteRtTensorBuffer> inputs;
  float* const input = add_buffer(shape, inputs);
  std::vector<LiteRtTensorBuffer> outputs;
  const float* const first = add_buffer(layouts[0], outputs);
  for (std::size_t i = 1; i < layouts.size(); ++i) add_buffer(layouts[i], outputs);
  use([&] {
    std::copy(task.input.begin(), task.input.end(), input);
    LiteRtRunCompiledModel(compiled, 0, 1, inputs.data(), outputs.size(), outputs.data());
    return *first;
  });
}
