#pragma once

#include <onnxruntime_cxx_api.h>

#include "nngauge/plugin.hpp"

namespace nng::ort {

void report_options(const Host& host);

// Also reports, as effects, what it has set.
Ort::SessionOptions session_options(const Host& host, const LoadRequest& request);

// The recipe for those options, and the ones that `tune` should try.
void advise(const Host& host, const LoadRequest& request);

OrtLoggingLevel log_level(const LoadRequest& request);

}  // namespace nng::ort
