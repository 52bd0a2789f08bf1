// From a file to an executor on the NPU.
#pragma once

#include "executor.h"
#include "nngauge/plugin.hpp"

namespace hiai {

// What CANN Kit records while the model runs. It does one of the two at a time.
struct Recording {
  enum class Kind : std::uint8_t { off, profile, dump };  // In the order of HiAI_OmType.
  Kind kind = Kind::off;
  std::string folder;  // It exists and is empty.
};

// Applies the request's options, and reports their effects.
Executor load_model(const nng::Host& host, const nng::LoadRequest& request,
                    const Recording& recording);

// With the system's defaults, and with open shapes left open.
Executor load_to_describe(const std::string& path);

}  // namespace hiai
