#include "advice.h"

#include "nngauge/npu_options.hpp"

namespace mslite {

void advise(const nng::Host& host, const nng::LoadRequest& request) {
  const std::string fp16 = nng::literal(request.fp16);
  host.recipe({"OH_AI_ContextHandle context = OH_AI_ContextCreate();",
               "OH_AI_ContextSetThreadNum(context, " + std::to_string(request.threads) + ");"});
  if (request.device == "npu") {
    const std::string band = "HIAI_BANDMODE_" + nng::capitals(nng::npu::band_mode.in(request));
    const std::string create = "OH_AI_CreateNNRTDeviceInfoByType(OH_AI_NNRTDEVICE_ACCELERATOR)";
    host.recipe({"OH_AI_DeviceInfoHandle npu = " + create + ";",
                 "OH_AI_DeviceInfoSetEnableFP16(npu, " + fp16 + ");",
                 "OH_AI_DeviceInfoSetPerformanceMode(npu, OH_AI_PERFORMANCE_" +
                     nng::capitals(nng::npu::performance_mode.in(request)) + ");",
                 R"(OH_AI_DeviceInfoAddExtension(npu, "BandMode", ")" + band + "\", " +
                     std::to_string(band.size()) + ");",
                 "OH_AI_ContextAddDeviceInfo(context, npu);",
                 "// Keep the model and its context: destroying them has crashed on Kirin NPUs."});
    // The top mode is not always the fastest.
    for (const char* mode : {"high", "extreme"}) host.suggest(nng::npu::performance_mode, mode);
  }
  host.recipe({"OH_AI_DeviceInfoHandle cpu = OH_AI_DeviceInfoCreate(OH_AI_DEVICETYPE_CPU);",
               "OH_AI_DeviceInfoSetEnableFP16(cpu, " + fp16 + ");",
               "OH_AI_ContextAddDeviceInfo(context, cpu);"});
}

}  // namespace mslite
