// Which nodes keep a model from being ported, and the rewrites that got others through.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/enum.h"
#include "base/json_fwd.h"

namespace nngauge {

// How far a port got, the worst first.
enum class PortStage : std::uint8_t { refused, does_not_run, wrong, passed };
constexpr auto enum_names(PortStage) {
  return std::array{"refused", "does_not_run", "wrong", "passed"};
}

struct NodeTensor {
  std::string name;
  std::string dtype;
  std::vector<std::int64_t> shape;
  bool constant = false;
};
NNGAUGE_JSON_DECLARE(NodeTensor);

struct BlamedNode {
  std::string name;  // An unnamed node goes by its first output.
  std::string op_type;
  std::map<std::string, std::string> attributes;
  std::vector<NodeTensor> inputs;
  std::vector<NodeTensor> outputs;
};
NNGAUGE_JSON_DECLARE(BlamedNode);

// The fewest nodes that fail without the rest of the graph.
struct FailingPart {
  std::vector<BlamedNode> nodes;
  std::vector<std::string> alike;  // Other nodes with the same operator, attributes and shapes.
  std::string error;
  std::string reproducer;
  bool real_weights = false;
  std::optional<std::string> inputs;  // For the reproducer, where values decide.
  bool real_inputs = false;
};
NNGAUGE_JSON_DECLARE(FailingPart);

enum class BlameEnd : std::uint8_t { complete, out_of_time, no_part_fails, every_part_fails };
constexpr auto enum_names(BlameEnd) {
  return std::array{"complete", "out_of_time", "no_part_fails", "every_part_fails"};
}

struct Refusal {
  PortStage stage = PortStage::refused;
  std::vector<std::string> nodes;  // These four sum up the parts.
  std::vector<std::string> op_types;
  std::optional<std::string> reproducer;
  bool real_weights = false;
  std::vector<FailingPart> parts;
  BlameEnd end = BlameEnd::complete;
  int runs = 0;  // Of the converter, on parts.
};
NNGAUGE_JSON_DECLARE(Refusal);

struct Rewrite {
  std::string name;
  std::string text;
  std::vector<std::string> nodes;
  std::optional<std::string> condition;  // Empty if it holds for all inputs.
};
NNGAUGE_JSON_DECLARE(Rewrite);

}  // namespace nngauge
