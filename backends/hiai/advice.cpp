#include "advice.h"

#include "nngauge/npu_options.hpp"

namespace hiai {

void advise(const nng::Host& host, const nng::LoadRequest& request) {
  namespace npu = nng::npu;
  host.recipe({"OH_NNCompilation_EnableFloat16(compilation, " + nng::literal(request.fp16) + ");",
               "OH_NNCompilation_SetPerformanceMode(compilation, OH_NN_PERFORMANCE_" +
                   nng::capitals(npu::performance_mode.in(request)) + ");",
               "HMS_HiAIOptions_SetBandMode(compilation, HIAI_BANDMODE_" +
                   nng::capitals(npu::band_mode.in(request)) + ");",
               "HMS_HiAIOptions_SetFallbackMode(compilation, HIAI_FALLBACK_DISABLED);"});
  host.suggest(npu::band_mode, "high");
  host.suggest(npu::performance_mode, "high");
  host.suggest(npu::performance_mode, "extreme");
}

}  // namespace hiai
