// Reads an ncnn model's .param file. ncnn reads it too, but gives no cause for a refusal, does not
// check the graph, and does not show a layer's parameters.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ncnn_backend {

inline constexpr int kArrayIds = -23300;  // The array with id N is written as -23300 - N.

struct Layer {
  std::string type;
  std::string name;
  std::vector<int> bottoms;           // Indices into Param::blobs, which are ncnn's own too.
  std::vector<int> tops;              // Likewise.
  std::map<int, std::string> values;  // By parameter id; ncnn's wiki lists them under "operators".

  [[nodiscard]] int integer(int id, int fallback = 0) const;
  [[nodiscard]] std::vector<int> integers(int id) const;
};

// A Mat keeps its batch apart from its axes.
struct Batch {
  std::optional<std::size_t> axis;  // Where the source model has it; empty where it has none.
  std::int64_t count = 1;
};

struct Blob {
  std::string name;
  int writer = -1;  // An index into Param::layers.
  int reader = -1;  // Likewise; -1 for an output.
  // As `convert` has written it down, for a model whose batch is not one sample on the first axis.
  std::optional<Batch> batch;
};

struct Param {
  std::string text;  // With plain line ends and no blank lines; or the bytes of the binary form.
  bool binary = false;
  std::vector<Layer> layers;
  std::vector<Blob> blobs;
  std::vector<int> inputs;
  std::vector<int> outputs;  // By number where they are named out0, out1...; else as in the file.
};

Param read_param(const std::string& path);

}  // namespace ncnn_backend
