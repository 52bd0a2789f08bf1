// Reads an ncnn model's .param file. ncnn reads it too, but gives no cause for a refusal, does not
// check the graph, and does not show a layer's parameters.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace ncnn_backend {

struct Layer {
  std::string type;
  std::string name;
  std::vector<int> bottoms;           // Indices into Param::blobs, which are ncnn's own too.
  std::vector<int> tops;              // Likewise.
  std::map<int, std::string> values;  // By parameter id; ncnn's wiki lists them under "operators".

  [[nodiscard]] int integer(int id, int fallback = 0) const;
  [[nodiscard]] std::vector<int> integers(int id) const;
};

struct Blob {
  std::string name;
  int writer = -1;  // An index into Param::layers.
  int reader = -1;  // Likewise; -1 for an output.
};

struct Param {
  std::string text;  // With plain line ends and no blank lines.
  std::vector<Layer> layers;
  std::vector<Blob> blobs;
  std::vector<int> inputs;
  std::vector<int> outputs;  // By number where they are named out0, out1...; else as in the file.
};

Param read_param(const std::string& path);

}  // namespace ncnn_backend
