// libneural_network_core.so: executors, and the files that CANN Kit writes for them.
#include <algorithm>
#include <filesystem>
#include <fstream>

#include "double.h"

using namespace npu_double;

struct Executor {  // NOLINT(misc-use-internal-linkage): exported functions take it.
  Network network;
  std::size_t device = 0;
  int recording = 0;  // HiAI_OmType
  std::string folder;
  int runs = 0;
  std::vector<Tensor> results;
};

namespace {

// In the form of a real capture, with fixed times.
void write_profile(const Executor& executor) {
  const std::string stem = executor.folder + "/default_ndk_20260101_120000";
  std::ofstream stages(stem + "_model.csv");
  std::ofstream operators(stem + "_op.csv");
  const auto stage = [&](const char* name, int us) {
    stages << ' ' << name << " begin, 12:00:00.000000, 0\n " << name << " end, 12:00:00.000001, "
           << us << '\n';
  };
  stages << " item event, enter time, total time(us)\n";
  operators << " op name, start time, total time(us), device type\n";
  stage("load", 2000);
  for (int run = 0; run < executor.runs; ++run) {
    stage("inference", 150);
    operators << " trans_0(TransData), 12:00:00.000002, 10, npu_aicore\n"
                 " conv(Convolution)&&relu(Activation), 12:00:00.000003, 60, npu_aicore\n"
                 " mix(Convolution), 12:00:00.000004, 30, npu_aicore\n";
  }
  stage("unload", 500);
  std::ofstream(stem + ".prof") << "opaque";
}

bool suits(const Tensor& tensor, const Desc& stated, std::size_t device) {
  const auto& shape = tensor.desc.shape;
  return tensor.device == device && tensor.desc.type == stated.type &&
         std::equal(shape.begin(), shape.end(), stated.shape.begin(), stated.shape.end(),
                    [](int size, int wanted) { return wanted < 0 || size == wanted; });
}

Desc* desc_at(const std::vector<Desc>& descs, size_t index) {
  return index < descs.size() ? adopt(descs[index]) : nullptr;
}

}  // namespace

extern "C" {

Executor* OH_NNExecutor_Construct(Compilation* compilation) {
  require(live(compilation).built.has_value(), "an executor is made before Build has succeeded");
  if (fails(__func__)) return nullptr;
  require(compilation->model != nullptr || parse_network(compilation->file),
          "the model's buffer changed");
  require(compilation->cache == nullptr || std::filesystem::exists(compilation->cache),
          "the cache's path changed");
  Executor executor{*compilation->built, compilation->device,
                    compilation->settings["HMS_HiAIOptions_SetOmOptions"]};
  if (executor.recording != 0) {
    if (is_marked(compilation->file, "no_profiling")) return nullptr;
    executor.folder = compilation->record_folder;
    require(std::filesystem::is_empty(executor.folder), "the folder for recordings is not fresh");
  }
  return adopt(std::move(executor));
}

Code OH_NNExecutor_GetInputCount(const Executor* executor, size_t* count) {
  if (fails(__func__)) return failed;
  *count = live(executor).network.inputs.size();
  return success;
}

Code OH_NNExecutor_GetOutputCount(const Executor* executor, size_t* count) {
  if (fails(__func__)) return failed;
  *count = live(executor).network.outputs.size();
  return success;
}

Desc* OH_NNExecutor_CreateInputTensorDesc(const Executor* executor, size_t index) {
  return fails(__func__) ? nullptr : desc_at(live(executor).network.inputs, index);
}

Desc* OH_NNExecutor_CreateOutputTensorDesc(const Executor* executor, size_t index) {
  return fails(__func__) ? nullptr : desc_at(live(executor).network.outputs, index);
}

Code OH_NNExecutor_RunSync(Executor* executor, Tensor** inputs, size_t input_count,
                           Tensor** outputs, size_t output_count) {
  const Network& network = live(executor).network;
  require(input_count == network.inputs.size() && output_count == network.outputs.size(),
          "the counts of tensors are not the model's");
  if (fails(__func__)) return failed;
  std::vector<Tensor> given;
  for (size_t i = 0; i < input_count; ++i) {
    require(suits(live(inputs[i]), network.inputs[i], executor->device),
            "an input does not suit the model");
    given.push_back(*inputs[i]);
  }
  executor->results = compute(network, given);
  for (size_t i = 0; i < output_count; ++i) {
    require(suits(live(outputs[i]), network.outputs[i], executor->device),
            "an output does not suit the model");
    const std::vector<char>& result = executor->results[i].data;
    if (result.size() > outputs[i]->data.size()) return invalid_parameter;
    std::copy(result.begin(), result.end(), outputs[i]->data.begin());
  }
  ++executor->runs;
  return success;
}

Code OH_NNExecutor_GetOutputShape(Executor* executor, uint32_t index, int32_t** shape,
                                  uint32_t* rank) {
  require(*shape == nullptr, "an out-pointer is not null");
  require(index < live(executor).results.size(), "a shape is asked for before a run");
  if (fails(__func__)) return failed;
  std::vector<int32_t>& sizes = executor->results[index].desc.shape;
  *shape = sizes.data();
  *rank = static_cast<uint32_t>(sizes.size());
  return success;
}

void OH_NNExecutor_Destroy(Executor** handle) {
  const Executor& executor = live(*handle);
  if (executor.recording == 1) write_profile(executor);
  for (std::size_t i = 0; executor.recording == 2 && i < executor.results.size(); ++i) {
    const std::vector<char>& data = executor.results[i].data;
    std::ofstream(executor.folder + "/layer_" + std::to_string(i))
        .write(data.data(), std::ssize(data));
  }
  release(handle);
}
}
