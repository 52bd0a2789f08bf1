#include "settings.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace mnn_backend {
namespace {

constexpr nng::Option kForwardType{
    "forward_type", "cpu", "cpu|auto|opencl|vulkan|opengl|metal|cuda|nn|hiai|tensorrt",
    "MNN's backend; one that is missing falls back to the CPU, with a note"};
constexpr nng::Option kMemory{"memory", "normal", "normal|low|high",
                              "With low, quantised weights stay 8-bit instead of being expanded"};

struct ForwardType {
  std::string_view name;
  MNNForwardType type;
};
constexpr std::array kForwardTypes{
    ForwardType{"cpu", MNN_FORWARD_CPU},       ForwardType{"cpu", MNN_FORWARD_CPU_EXTENSION},
    ForwardType{"auto", MNN_FORWARD_AUTO},     ForwardType{"opencl", MNN_FORWARD_OPENCL},
    ForwardType{"vulkan", MNN_FORWARD_VULKAN}, ForwardType{"opengl", MNN_FORWARD_OPENGL},
    ForwardType{"metal", MNN_FORWARD_METAL},   ForwardType{"cuda", MNN_FORWARD_CUDA},
    ForwardType{"nn", MNN_FORWARD_NN},         ForwardType{"hiai", MNN_FORWARD_USER_0},
    ForwardType{"tensorrt", MNN_FORWARD_USER_1}};

std::string name_of(MNNForwardType type) {
  for (const ForwardType& known : kForwardTypes) {
    if (known.type == type) return std::string(known.name);
  }
  return "unknown";
}

// Asked before the session is made, since off the CPU the thread count means something else.
MNNForwardType available_type(const std::string& wanted) {
  MNN::ScheduleConfig trial;
  trial.numThread = 1;
  for (const ForwardType& known : kForwardTypes) {
    if (known.name == wanted && wanted != "cpu") trial.type = known.type;
  }
  if (trial.type == MNN_FORWARD_CPU) return trial.type;
  const MNN::RuntimeInfo made = MNN::Interpreter::createRuntime({trial});
  return made.first.empty() ? MNN_FORWARD_CPU : made.first.begin()->first;
}

MNN::BackendConfig::MemoryMode memory_mode(const std::string& name) {
  if (name == "normal") return MNN::BackendConfig::Memory_Normal;
  return name == "low" ? MNN::BackendConfig::Memory_Low : MNN::BackendConfig::Memory_High;
}

// A process has one pool, of at most 32 threads, sized by the first session that needs it.
int threads_granted(int wanted) {
  if (wanted == 1) return 1;
  static const int pool_size = std::min(wanted, 32);
  return std::min(wanted, pool_size);
}

// On Arm the extension backend is the fp16 one. On x86 it is AVX2, which computes in fp32.
bool computes_in_fp16([[maybe_unused]] MNNForwardType backend) {
#if defined(__aarch64__) || defined(__arm__)
  return backend == MNN_FORWARD_CPU_EXTENSION;
#else
  return false;
#endif
}

}  // namespace

void report_options(const nng::Host& host) {
  host.option(kForwardType);
  host.option(kMemory);
}

bool start_session(Network& network, const nng::Host& host, const nng::LoadRequest& request,
                   MNN::BackendConfig& backend_config) {
  // Not Precision_Normal, which lets a GPU store fp16.
  backend_config.precision =
      request.fp16 ? MNN::BackendConfig::Precision_Low : MNN::BackendConfig::Precision_High;
  backend_config.memory = memory_mode(kMemory.in(request));
  const std::string wanted = kForwardType.in(request);
  MNN::ScheduleConfig config;
  config.backendConfig = &backend_config;
  config.type = available_type(wanted);
  config.numThread = config.type == MNN_FORWARD_CPU ? request.threads : MNN_GPU_TUNING_WIDE;
  const MNNForwardType chosen =
      network.create_session(config, request.observe != NNG_OBSERVE_NOTHING);

  const std::string device = name_of(chosen);
  host.effect("device", device);
  if (device != "cpu") {
    for (const char* key : {"threads", "precision", "denormals"}) host.effect(key, "unknown");
    host.note("MNN ran this on its " + device +
              " backend, and on the CPU any operator that this backend lacks");
    return false;
  }
  if (wanted != "cpu") {
    host.note("mnn.forward_type=" + wanted +
              " found no such device in this build of MNN on this machine, so MNN fell back to "
              "the CPU");
  }
  host.effect("threads", std::to_string(threads_granted(config.numThread)));
  host.effect("precision", computes_in_fp16(chosen) ? "fp16" : "fp32");
  // The pool's threads inherit the mode of the host's thread, which starts them.
  host.effect("denormals", "flushed");
  return true;
}

}  // namespace mnn_backend
