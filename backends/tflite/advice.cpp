#include "advice.h"

namespace nng::tfl {

void advise(const Host& host, const LoadRequest& request) {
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
