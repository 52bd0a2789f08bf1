// Tells the host what really applied, and what each operator took.
#pragma once

#include "analysis.h"
#include "engine.h"

namespace nng::tfl {

// Whether a request for fp16 can have an effect. If not, a note says why.
bool fp16_can_apply(const Host& host, const Model& model, Kernels kernels);

void report_effects(const Host& host, const Model& model, const EngineRequest& request,
                    Xnnpack xnnpack);

// After report_effects, of which it overrules some.
void report_gpu(const Host& host, const Model& model, const GpuUse& use);

// `inputs` have the shapes that ran.
void report_operators(const Host& host, const Model& model, const std::vector<TensorInfo>& inputs,
                      const std::vector<Event>& events, std::int32_t run);

}  // namespace nng::tfl
