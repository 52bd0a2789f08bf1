#include "effects.h"

#include <algorithm>
#include <thread>

namespace mslite {
namespace {

// The runtime has fp16 kernels for Arm alone, and does not tell whether it chose them. The wheel's
// library is built without them.
#if (defined(__aarch64__) || defined(__arm__)) && !defined(NNGAUGE_MSLITE_WHEEL)
constexpr const char* cpu_precision_if_fp16 = "unknown";
#else
constexpr const char* cpu_precision_if_fp16 = "fp32";
#endif

// The delegate reports success even when it takes over no operator, so the kernels that ran decide.
std::string device_that_ran(const nng::Host& host, const Trace& trace) {
  if (trace.kernels.empty()) {
    host.note("MindSpore Lite reported no kernels, so it is unknown whether the NPU ran this.");
    return "unknown";
  }
  const auto on_cpu = std::count_if(trace.kernels.begin(), trace.kernels.end(),
                                    [](const Trace::Kernel& k) { return !k.is_delegated(); });
  if (on_cpu == 0) return "npu";
  if (static_cast<std::size_t>(on_cpu) == trace.kernels.size()) {
    host.note(
        "The NNRT delegate offloaded nothing: every operator ran on the CPU, and these are CPU "
        "figures. The system log (hilog, tags MS_LITE and NNRt) may say why.");
    return "cpu";
  }
  host.note("The NPU ran only a part of the model. Operators left on the CPU: " +
            std::to_string(on_cpu) + "; `nngauge profile` names them.");
  return "npu+cpu";
}

}  // namespace

void report_effects(const nng::Host& host, const nng::LoadRequest& request, const Trace& trace) {
  const std::string device = request.device == "cpu" ? "cpu" : device_that_ran(host, trace);
  host.effect("device", device);
  // The runtime's pool has at most one thread for each core.
  const auto cores = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  host.effect("threads", std::to_string(std::min(request.threads, cores)));
  if (device == "cpu") {
    host.effect("precision", request.fp16 ? cpu_precision_if_fp16 : "fp32");
    // The pool is started during `load`, and threads inherit the host's floating-point mode.
    host.effect("denormals", "flushed");
  } else {
    // An NPU may compute in fp16 whatever was asked.
    host.effect("precision", "unknown");
    host.effect("denormals", "unknown");
  }
}

}  // namespace mslite
