#include "advice.h"

namespace nng::tfl {

void advise(const Host& host, const LoadRequest& request) {
  if (request.device == "gpu") {
    return host.recipe(
        {"LiteRtOptions options;", "LiteRtCreateOptions(&options);",
         "LiteRtSetOptionsHardwareAccelerators(options,",
         "    kLiteRtHwAcceleratorGpu | kLiteRtHwAcceleratorCpu);", "LiteRtOpaqueOptions gpu;",
         std::string(R"(LiteRtCreateOpaqueOptions("gpu_options", strdup("precision = )") +
             (request.fp16 ? R"(1"), free, &gpu);  // fp16)" : R"(2"), free, &gpu);  // fp32)"),
         "LiteRtAddOpaqueOptions(options, gpu);"});
  }
  const std::string threads = std::to_string(request.threads);
  host.recipe({"TfLiteXNNPackDelegateOptions xnnpack = TfLiteXNNPackDelegateOptionsDefault();"});
  if (request.fp16) host.recipe({"xnnpack.flags |= TFLITE_XNNPACK_DELEGATE_FLAG_FORCE_FP16;"});
  host.recipe(
      {"xnnpack.num_threads = " + threads + ";",
       "TfLiteInterpreterOptions* options = TfLiteInterpreterOptionsCreate();",
       "TfLiteInterpreterOptionsSetNumThreads(options, " + threads + ");",
       "TfLiteInterpreterOptionsAddDelegate(options, TfLiteXNNPackDelegateCreate(&xnnpack));"});
}

}  // namespace nng::tfl
