// Turns a request into ncnn's options, and reports what they do on this processor.
#pragma once

#include <option.h>

#include "batches.h"
#include "nngauge/plugin.hpp"

namespace ncnn_backend {

void report_options(const nng::Host& host);

ncnn::Option options_for(const nng::LoadRequest& request);
// The recipe for those options, and the ones that `tune` should try.
void advise(const nng::Host& host, const nng::LoadRequest& request);
BatchAxis batch_axis_for(const nng::LoadRequest& request);

void report_effects(const nng::Host& host, const ncnn::Option& options, const Param& param);
// The options are those of a Net that has been loaded, which turns off what the adapter lacks.
void report_gpu_effects(const nng::Host& host, const ncnn::Option& options);

}  // namespace ncnn_backend
