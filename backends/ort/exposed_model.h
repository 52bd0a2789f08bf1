#pragma once

#include <set>
#include <string>
#include <vector>

namespace nng::ort {

struct NodeOutput {
  std::string node;  // Its first output's name, where the model gives it none.
  std::string type;
  std::string tensor;
};

// A model in memory in which every node's outputs are outputs of the graph, after its real ones.
struct ExposedModel {
  std::string bytes;
  std::size_t real_output_count = 0;
  std::set<std::string> data_files;      // Of its external weights, from the model's folder.
  std::vector<NodeOutput> node_outputs;  // In graph order. A Constant is a weight, and left out.
};

ExposedModel expose_node_outputs(const std::string& path);

}  // namespace nng::ort
