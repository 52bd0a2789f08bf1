#include "effects.h"

#include <algorithm>
#include <thread>

#include "nngauge/npu_options.hpp"

namespace mslite {
namespace {

// The runtime has fp16 kernels for Arm alone, and does not tell whether it chose them. The wheel's
// library is built without them.
#if (defined(__aarch64__) || defined(__arm__)) && !defined(NNGAUGE_MSLITE_WHEEL)
constexpr const char* cpu_precision_if_fp16 = "unknown";
#else
constexpr const char* cpu_precision_if_fp16 = "fp32";
#endif

// On a Kirin the delegate takes the whole graph, or the build fails. On a device whose name it does
// not know, it reports success and takes nothing. So the kernels that ran decide.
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
        "The NNRT delegate offloaded nothing, as it does on an NPU whose name it does not know: "
        "every operator ran on the CPU, and these are CPU figures.");
    return "cpu";
  }
  host.note("MindSpore Lite ran " + std::to_string(on_cpu) +
            " of its kernels outside the NNRT delegate, so these are not known to be the NPU's "
            "figures. `nngauge profile` names them.");
  return "unknown";
}

}  // namespace

void report_effects(const nng::Host& host, const nng::LoadRequest& request, const Trace& trace,
                    bool on_kirin) {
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
    // Below the delegate, CANN Kit may give parts of the graph to its own CPU library.
    if (device == "npu") host.effect("cpu_parts", "unknown");
    if (device == "npu" && on_kirin) {
      nng::npu::report_fp16(host);
    } else {
      host.effect("precision", "unknown");
    }
    host.effect("denormals", "unknown");
  }
}

}  // namespace mslite
