// Flags that several commands have.
#pragma once

#include "inputs/settings.h"
#include "models/case.h"
#include "service/flags.h"
#include "tasks/settings.h"

namespace nngauge {

// A file or folder that the command reads, given by its place.
Flag operand(std::string name, std::string value_name, std::string help, Take take,
             Count count = Count::one);

Flag signature_flag(std::optional<std::string>& signature);
// --input, --shape, --dim, --layout, --signature and --seed.
void add_input_flags(Flags& flags, InputSettings& inputs, const std::string& group = "Inputs");
void add_picture_flags(Flags& flags, ImageOptions& image);
void add_time_samples_flag(Flags& flags, InputSettings& inputs, const std::string& group);
// --config and --no-config, which project/project.h reads.
void add_project_flags(Flags& flags);
Flag rate_flag(std::optional<int>& rate);
// That, --hop and --carry.
void add_stream_flags(Flags& flags, StreamSettings& stream);

Flag option_flag(std::vector<BackendOption>& options);
// --threads, --precision, --option and --device. `count` says whether they take lists.
void add_case_flags(Flags& flags, CaseSettings& cases, Count count, Count devices = Count::one);

void add_map_flag(Flags& flags, NameMap& map);
// --limits, the limits one by one, and --only.
void add_limit_flags(Flags& flags, LimitOverrides& limits, std::vector<std::string>& only);
// Those, and the flags of --task.
void add_check_flags(Flags& flags, CheckSettings& check);

Flag overwrite_flag(bool& overwrite);
Flag search_time_flag(double& seconds);

// Readers of one value.
DType read_dtype(const std::string& flag, const std::string& text);
std::uint64_t read_seed(const std::string& flag, const std::string& text);
inline auto source_of(Side side) {
  return [side](const std::string&, const std::string& text) { return parse_source(text, side); };
}

}  // namespace nngauge
