// The networks of tests/models, which a file names in its header.
#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <thread>

#include "double.h"

namespace npu_double {
namespace {

constexpr std::size_t header_size = 256, length_at = 76, name_at = 84, marks_at = 120;
constexpr std::size_t bias_at = 135, mix_at = 140, weight_count = 170;

std::vector<float> floats_of(const Tensor& tensor) {
  std::vector<float> values(tensor.desc.bytes() / sizeof(float));
  std::memcpy(values.data(), tensor.data.data(), tensor.desc.bytes());
  return values;
}

Tensor tensor_of(std::vector<std::int32_t> shape, const std::vector<float>& values) {
  const char* const bytes = reinterpret_cast<const char*>(values.data());
  return {0, {"", float32, std::move(shape)}, {bytes, bytes + values.size() * sizeof(float)}};
}

Tensor convolve(const std::vector<float>& weights, const Tensor& input) {
  const int height = input.desc.shape.at(2);
  const int width = input.desc.shape.at(3);
  const int area = height * width;
  const std::vector<float> x = floats_of(input);
  std::vector<float> y(x.size() * 2);
  for (int i = 0; i < 5 * area; ++i) {
    const int channel = i / area;
    float sum = weights[bias_at + channel];
    for (int tap = 0; tap < 27; ++tap) {
      const int row = i % area / width + tap / 3 % 3 - 1;
      const int column = i % width + tap % 3 - 1;
      if (row < 0 || row >= height || column < 0 || column >= width) continue;
      sum += weights[channel * 27 + tap] * x[tap / 9 * area + row * width + column];
    }
    for (int out = 0; out < 6; ++out) {
      const int weight = out * 5 + channel;
      y[out * area + i % area] += weights[mix_at + weight] * std::max(sum, 0.0F);
    }
  }
  return tensor_of({1, 6, height, width}, y);
}

Tensor combine(const Tensor& a, const Tensor& b, float sign) {
  std::vector<float> values = floats_of(a);
  const std::vector<float> others = floats_of(b);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] += sign * others.at(i);
  return tensor_of(a.desc.shape, values);
}

}  // namespace

std::optional<Network> parse_network(std::string_view file) {
  if (file.size() < header_size || !file.starts_with("IMOD")) return std::nullopt;
  std::uint32_t length = 0;
  std::memcpy(&length, &file[length_at], sizeof length);
  if (header_size + length != file.size()) return std::nullopt;

  const std::string kind(file.substr(name_at, file.find('\0', name_at) - name_at));
  if (kind == "conv" || kind == "dynamic") {
    const int size = kind == "conv" ? 9 : -1;
    std::vector<float> weights(weight_count);
    std::memcpy(weights.data(), &file[file.size() - weight_count * sizeof(float)],
                weight_count * sizeof(float));
    return Network{kind,
                   {{"x", float32, {1, 3, size, size}}},
                   {{"output_0_y_0", float32, {1, 6, size, size}}},
                   weights};
  }
  if (kind == "two_way") {
    const auto named = [](const char* name) { return Desc{name, float32, {1, 4, 5, 6}}; };
    return Network{
        kind, {named("a"), named("b")}, {named("output_0_sum_0"), named("output_1_difference_0")}};
  }
  int code = 0;
  for (const std::string type : {"bool", "int8", "int16", "int32", "int64", "uint8", "uint16",
                                 "uint32", "uint64", "float16", "float32", "float64"}) {
    ++code;
    if (kind == "copy_" + type)
      return Network{kind, {{"x", code, {2, 3}}}, {{"output_0_y_0", code, {2, 3}}}};
  }
  return std::nullopt;
}

bool is_marked(std::string_view file, std::string_view mark) {
  return file.size() >= header_size &&
         file.substr(marks_at, 32).find(mark) != std::string_view::npos;
}

bool compiles(std::string_view file, bool may_use_cpu) {
  ++state().compilations;
  if (const char* const ms = std::getenv("NPU_DOUBLE_COMPILE_MS"))
    std::this_thread::sleep_for(std::chrono::milliseconds(std::stoi(ms)));
  if (is_marked(file, "crashes_build")) std::raise(SIGSEGV);
  // The CPU library cannot compute with fp16 weights.
  if (is_marked(file, "cpu_operator") && (!may_use_cpu || is_marked(file, "fp16"))) return false;
  return parse_network(file) && !is_marked(file, "other_chip");
}

std::vector<Tensor> compute(const Network& network, const std::vector<Tensor>& inputs) {
  if (!network.weights.empty()) return {convolve(network.weights, inputs[0])};
  if (network.kind == "add") return {combine(inputs[0], inputs[1], 1)};
  if (network.kind == "two_way")
    return {combine(inputs[0], inputs[1], 1), combine(inputs[0], inputs[1], -1)};
  return inputs;
}

}  // namespace npu_double
