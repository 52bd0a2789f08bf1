#include <tflite/litert/api.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>

#include "bare.h"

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

}  // namespace

void with_runtime(Task& task, const std::function<void(const Inference&)>& use) {
  const LiteRtEnvOption cpu{kLiteRtEnvOptionTagAutoRegisterAccelerators,
                            {kLiteRtAnyTypeInt, kLiteRtHwAcceleratorCpu}};
  LiteRtEnvironment environment = nullptr;
  LiteRtCreateEnvironment(1, &cpu, &environment);
  std::ifstream file(task.model);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  LiteRtModel model = nullptr;
  LiteRtCreateModelFromBuffer(environment, bytes.data(), bytes.size(), &model);
  LiteRtOptions options = nullptr;
  LiteRtCreateOptions(&options);
  LiteRtSetOptionsHardwareAccelerators(options, kLiteRtHwAcceleratorCpu);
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
  std::vector<LiteRtTensorBuffer> inputs;
  float* const input = add_buffer(shape, inputs);
  std::vector<LiteRtLayout> layouts(task.output_names.size());
  LiteRtGetCompiledModelOutputTensorLayouts(compiled, 0, layouts.size(), layouts.data(), true);
  std::vector<LiteRtTensorBuffer> outputs;
  const float* const first = add_buffer(layouts[0], outputs);
  for (std::size_t i = 1; i < layouts.size(); ++i) add_buffer(layouts[i], outputs);
  use([&] {
    std::copy(task.input.begin(), task.input.end(), input);
    LiteRtRunCompiledModel(compiled, 0, 1, inputs.data(), outputs.size(), outputs.data());
    return *first;
  });
}
