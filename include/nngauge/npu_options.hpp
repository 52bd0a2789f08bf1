// The options and the hints of the backends that reach an NPU through NNRt.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "nngauge/model_cache.hpp"

namespace nng::npu {

// The choices of these three stand in the order of the system's enums: see choice_index.
inline constexpr Option band_mode{"band_mode", "normal", "unset|low|normal|high",
                                  "Memory bandwidth for the NPU; unset leaves it to the system"};
inline constexpr Option performance_mode{"performance_mode", "none", "none|low|medium|high|extreme",
                                         "Speed against power; none leaves it to the system"};
inline constexpr Option priority{"priority", "none", "none|low|medium|high",
                                 "Priority among this process's models on the NPU"};

inline constexpr std::array options{band_mode, performance_mode, priority,       cache,
                                    cache_dir, cache_version,    cache_model_tag};

// NNRt's own tag does not have the operator that was refused.
inline constexpr const char* where_to_look =
    "For the cause, clear the system's log with `hdc shell hilog -r`, try again, and at once read "
    "`hdc shell hilog -x` under the tags AI_NPUCL, AI_FMK, AI_INFRA, HIAI, NNRt and DLSA";

// NNRt asks for authentication for a larger model.
inline constexpr std::uint64_t most_free_bytes = std::uint64_t{200} << 20U;

inline std::string about_authentication(std::uint64_t bytes) {
  return "The model comes to " + std::to_string((bytes + (1U << 20U) - 1) >> 20U) +
         " MiB, and above 200 MiB NNRt demands an authentication that Huawei must grant; the log "
         "then says 'Authentication failed'.";
}

// A Kirin NPU's inner tensors are fp16, and no setting changes that.
inline void report_fp16(const Host& host) {
  host.effect("precision", "fp16");
  host.note("A Kirin NPU computes in fp16, whatever the weights and --precision.");
}

// Where the request's value stands among the option's choices, from 0.
inline int choice_index(const Option& option, const LoadRequest& request) {
  const std::string value = option.in(request);
  const std::string choices = '|' + std::string(option.choices) + '|';
  const std::size_t at = choices.find('|' + value + '|');
  if (at == std::string::npos) {
    throw Error(std::string(option.key) + " is '" + value + "'; choose from " + option.choices);
  }
  const std::string_view before(choices.data(), at);
  return static_cast<int>(std::count(before.begin(), before.end(), '|'));
}

}  // namespace nng::npu
