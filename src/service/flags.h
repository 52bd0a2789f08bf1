// Flags that several commands share: each group's declaration, and the reader of its values.
#pragma once

#include "accuracy/limits.h"
#include "inputs/request.h"
#include "jobs/compare.h"
#include "measure/runner.h"
#include "service/command.h"

namespace nngauge {

// --input, --shape, --seed; and how pictures are read.
ParameterGroup input_flags();
ParameterGroup picture_flags();
ImageOptions image_options(const Request& request);
std::uint64_t seed_of(const Request& request);
// Also reads --expect and --map, where the command has them.
DataRequest data_request(const Request& request);

// The limits; and those with --map.
ParameterGroup limit_flags();
ParameterGroup judging_flags();
NameMap name_map(const Request& request);
LimitOverrides limit_overrides(const Request& request);

// --threads, --precision and --option; `count` says whether lists are taken.
ParameterGroup setting_flags(Count count);
std::vector<int> thread_counts(const Request& request);
std::vector<Precision> precisions(const Request& request);
// Of --device; empty if none is given.
std::vector<std::string> device_kinds(const Request& request);
// For a command that takes one device.
ParameterGroup with_device_flag(ParameterGroup settings);
std::optional<std::string> device_kind(const Request& request);

Parameter overwrite_flag();

ParameterGroup isolation_flags();
// --on; and with it --cores and --cool-to, for a command that takes times.
ParameterGroup on_flag();
ParameterGroup device_flags();
double step_timeout_s(const Request& request);
// Of those and the isolation flags.
Isolation isolation_of(const Request& request);

// Of --dtype and --shape, for files that state neither.
std::optional<DType> dtype_of(const Request& request, const std::string& name);
TensorHint tensor_hint(const Request& request);

inline constexpr double max_time_s = 86'400;

}  // namespace nngauge
