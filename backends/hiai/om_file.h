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
  bool has_unplaced_operators = false;  // In no compiled part: the device places them as it loads.
  // Where its compiled parts run, whatever the options say: "npu", "cpu", "unknown".
  // Empty for a model that is not divided into compiled parts.
  std::set<std::string> compiled_for;
};

OmFile read_om_file(const std::string& path);

// This reads every constant, so it is no part of a load that is timed.
bool has_fp16_weights(const OmFile& file);

}  // namespace hiai
