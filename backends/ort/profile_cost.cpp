#include "profile_cost.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>
#include <protozero/pbf_writer.hpp>

#include "formats/onnx.h"

namespace nng::ort {
namespace {

namespace onnx = formats::onnx;
using protozero::pbf_writer;

constexpr int node_count = 64;
constexpr int run_count = 21;
constexpr std::array<std::int64_t, 4> sizes{1, 2, 2, 2};

std::string tensor_name(int index) { return "t" + std::to_string(index); }

void declare(pbf_writer& graph, std::uint32_t field, const std::string& name) {
  pbf_writer value(graph, field);
  value.add_string(onnx::value_info::name, name);
  pbf_writer type(value, onnx::value_info::type);
  pbf_writer tensor(type, onnx::type::tensor_type);
  tensor.add_int32(onnx::tensor_type::elem_type, ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT);
  pbf_writer shape(tensor, onnx::tensor_type::shape);
  for (const std::int64_t dim_value : sizes)
    pbf_writer(shape, onnx::shape::dim).add_int64(onnx::shape::dim_value, dim_value);
}

// Each node is a Neg, or else a Sum of the one before it with itself.
std::string chain(int inputs) {
  constexpr std::uint32_t opset_version = 2;  // The field's number.
  std::string bytes;
  {
    pbf_writer model(bytes);
    model.add_int64(onnx::model::ir_version, 7);
    pbf_writer(model, onnx::model::opset_import).add_int64(opset_version, 13);
    pbf_writer graph(model, onnx::model::graph);
    for (int i = 0; i < node_count; ++i) {
      pbf_writer node(graph, onnx::graph::node);
      for (int input = 0; input < inputs; ++input)
        node.add_string(onnx::node::input, tensor_name(i));
      node.add_string(onnx::node::output, tensor_name(i + 1));
      node.add_string(onnx::node::op_type, inputs == 1 ? "Neg" : "Sum");
    }
    declare(graph, onnx::graph::input, tensor_name(0));
    declare(graph, onnx::graph::output, tensor_name(node_count));
  }
  return bytes;
}

double run_us(Ort::Session& session) {
  std::array<float, 8> zeros{};
  const auto memory = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault);
  const Ort::Value input =
      Ort::Value::CreateTensor(memory, zeros.data(), zeros.size(), sizes.data(), sizes.size());
  const std::array names{tensor_name(0), tensor_name(node_count)};
  const std::array ends{names[0].c_str(), names[1].c_str()};
  const auto start = std::chrono::steady_clock::now();
  session.Run(Ort::RunOptions(nullptr), ends.data(), &input, 1, &ends[1], 1);
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
      .count();
}

// The median, so that a run which was interrupted does not count.
double per_node(std::vector<double> runs_us) {
  std::sort(runs_us.begin(), runs_us.end());
  return runs_us.empty() ? 0 : runs_us[runs_us.size() / 2] / node_count;
}

struct Chain {
  Ort::Session profiled;
  double plain_us;  // Of one node.
};

Chain run_chain(const Ort::Env& env, int threads, const std::string& folder, int inputs) {
  const std::string model = chain(inputs);
  Ort::SessionOptions options;
  options.SetGraphOptimizationLevel(ORT_DISABLE_ALL);
  // The profiler describes each thread too.
  options.SetIntraOpNumThreads(threads);
  options.AddConfigEntry("session.intra_op.allow_spinning", "0");
  Ort::Session plain(env, model.data(), model.size(), options);
  options.EnableProfiling((folder + "/ort_cost" + std::to_string(inputs)).c_str());
  Ort::Session profiled(env, model.data(), model.size(), options);

  std::vector<double> plain_us(run_count);
  for (double& us : plain_us) us = run_us(plain);
  for (int run = 0; run < run_count; ++run) run_us(profiled);
  return {std::move(profiled), per_node(plain_us)};
}

// To one node.
double added_us(Chain& ran) {
  const Ort::AllocatorWithDefaultOptions allocator;
  const std::string path = ran.profiled.EndProfilingAllocated(allocator).get();
  std::vector<double> profiled_us;
  for_each_run(path, [&](const std::vector<Execution>& run) {
    double& sum = profiled_us.emplace_back();
    for (const Execution& execution : run) sum += static_cast<double>(execution.duration_us);
  });
  std::error_code ignored;
  std::filesystem::remove(path, ignored);
  return std::max(0.0, per_node(profiled_us) - ran.plain_us);
}

}  // namespace

ProfilerCost measure_profiler_cost(const Ort::Env& env, int threads, const std::string& folder) {
  constexpr int many = 5;
  Chain one = run_chain(env, threads, folder, 1);
  Chain more = run_chain(env, threads, folder, many);
  const double for_two_tensors_us = added_us(one);
  const double per_tensor_us =
      std::clamp((added_us(more) - for_two_tensors_us) / (many - 1), 0.0, for_two_tensors_us / 2);
  return {for_two_tensors_us - 2 * per_tensor_us, per_tensor_us, one.plain_us};
}

}  // namespace nng::ort
