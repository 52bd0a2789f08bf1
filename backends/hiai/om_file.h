// The few facts about an offline model that NNRt does not tell, and that loading it needs.
#pragma once

#include <set>
#include <string>

namespace hiai {

struct OmFile {
  std::string bytes;
  bool for_ascend = false;
  bool graph_is_readable = false;  // If not, what follows is unknown.
  bool has_open_shapes = false;
  // Where its compiled parts run, whatever the options say: "npu", "cpu", "unknown".
  // Empty for a model that is not divided into compiled parts.
  std::set<std::string> compiled_for;
};

OmFile read_om_file(const std::string& path);

}  // namespace hiai
