#include "settings.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "gpu.h"
#include "nngauge/gpu.hpp"

namespace mnn_backend {
namespace {

#if defined(__x86_64__) || defined(__i386__)
constexpr bool kX86 = true;
#else
constexpr bool kX86 = false;
#endif

constexpr nng::Option kForwardType{
    "forward_type", "cpu", "cpu|auto|opencl|vulkan|opengl|metal|cuda|nn|hiai|tensorrt",
    "MNN's backend; with --device cpu, one that is missing falls back to the CPU, with a note"};
constexpr nng::Option kMemory{"memory", "normal", "normal|low|high",
                              "With low, integer weights are not expanded, and their convolutions "
                              "round their inputs to int8"};
constexpr nng::Option kApi{"api", "auto", "auto|session|module",
                           "Auto uses a Session, or a Module where the model needs one"};

struct ForwardType {
  std::string_view name;
  MNNForwardType type;
};
constexpr std::array kForwardTypes{
    ForwardType{"cpu", MNN_FORWARD_CPU},        ForwardType{"cpu", MNN_FORWARD_CPU_EXTENSION},
    ForwardType{"auto", MNN_FORWARD_AUTO},      ForwardType{"opencl", MNN_FORWARD_OPENCL},
    ForwardType{"vulkan", MNN_FORWARD_VULKAN},  ForwardType{"opengl", MNN_FORWARD_OPENGL},
    ForwardType{"metal", MNN_FORWARD_METAL},    ForwardType{"cuda", MNN_FORWARD_CUDA},
    ForwardType{"nn", MNN_FORWARD_NN},          ForwardType{"hiai", MNN_FORWARD_USER_0},
    ForwardType{"tensorrt", MNN_FORWARD_USER_1}};

std::string name_of(MNNForwardType type) {
  for (const ForwardType& known : kForwardTypes) {
    if (known.type == type) return std::string(known.name);
  }
  return "unknown";
}

MNNForwardType type_named(const std::string& name) {
  for (const ForwardType& known : kForwardTypes) {
    if (known.name == name) return known.type;
  }
  return MNN_FORWARD_CPU;
}

// The type is settled before the session is made, because on other devices numThread is not a
// thread count.
MNNForwardType available_type(const std::string& wanted) {
  MNN::ScheduleConfig trial;
  trial.numThread = 1;
  trial.type = type_named(wanted);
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

// On Arm, the CPU extension backend computes in fp16, but only a Session tells whether it is in
// use. On x86 the extension is AVX2, which computes in fp32.
const char* cpu_precision(bool fp16, const SessionEngine* session) {
  if (!fp16 || kX86) return "fp32";
  if (session == nullptr) return "unknown";
  return session->backend() == MNN_FORWARD_CPU_EXTENSION ? "fp16" : "fp32";
}

// With MNN_LOW_MEMORY, which the wheel is built with and no call tells of.
void report_rounded_activations(const nng::Host& host, const char* float_precision) {
#ifdef NNGAUGE_MNN_WHEEL
  host.effect("precision", "int8");
  const std::string when;
#else
  host.effect("precision", "unknown");
  const std::string when = ", if it was built with MNN_LOW_MEMORY";
#endif
  host.effect("float_precision", float_precision);
  host.note(
      "with mnn.memory=low, MNN also quantises the activations to int8 before each "
      "convolution that has integer weights" +
      when);
}

void report_effects(const nng::Host& host, const nng::LoadRequest& request, const Model& model,
                    const MNN::ScheduleConfig& config, const SessionEngine* session) {
  const std::string device = name_of(session != nullptr ? session->backend() : config.type);
  host.effect("device", device);
  if (device != "cpu") {
    for (const char* key : {"threads", "precision", "denormals"}) host.effect(key, "unknown");
    host.note("MNN ran this on its " + device +
              " backend, and on the CPU any operator that this backend lacks");
    return;
  }
  if (const std::string wanted = kForwardType.in(request); wanted != "cpu") {
    host.note("mnn.forward_type=" + wanted +
              " found no such device in this build of MNN on this machine, so MNN fell back to "
              "the CPU");
  }
  host.effect("threads", std::to_string(threads_granted(config.numThread)));
  if (model.expands_weights && kMemory.in(request) == "low") {
    report_rounded_activations(host, cpu_precision(request.fp16, session));
  } else {
    host.effect("precision", cpu_precision(request.fp16, session));
  }
  // The pool's threads inherit the mode of the host's thread, which starts them.
  host.effect("denormals", "flushed");
}

// `session` gets the engine too, unless that is a Module.
std::unique_ptr<Engine> make_engine(OpenModel& file, const nng::Host& host,
                                    const nng::LoadRequest& request,
                                    const MNN::ScheduleConfig& config, const Callbacks& callbacks,
                                    const SessionEngine*& session) {
  const std::string api = kApi.in(request);
  auto made = api == "module" ? nullptr : SessionEngine::make(file, config, callbacks);
  if (!made && api == "session") {
    throw nng::Error(
        "a Session cannot run a model with branches, loops, or shapes that depend on values; "
        "leave out --option mnn.api=session");
  }
  session = made.get();
  host.effect("api", made ? "session" : "module");
  if (made) return made;
  file.interpreter.reset();  // A Module reads the file itself.
  return make_module_engine(file, config, callbacks);
}

}  // namespace

void advise(const nng::Host& host, const nng::LoadRequest& request) {
  std::string memory = kMemory.in(request);
  memory.replace(0, 1, nng::capitals(memory.substr(0, 1)));
  const bool on_gpu = request.device == "gpu";
  const MNNForwardType type =
      on_gpu ? gpu_type_for(request, type_named(kForwardType.in(request))) : MNN_FORWARD_CPU;
  host.recipe({"MNN::BackendConfig backend;",
               std::string("backend.precision = MNN::BackendConfig::Precision_") +
                   (request.fp16 ? "Low;" : "High;"),
               "backend.memory = MNN::BackendConfig::Memory_" + memory + ";",
               "MNN::ScheduleConfig config;",
               "config.type = MNN_FORWARD_" + nng::capitals(name_of(type)) + ";",
               on_gpu ? "config.mode = MNN_GPU_TUNING_WIDE;"
                      : "config.numThread = " + std::to_string(request.threads) + ";",
               "config.backendConfig = &backend;"});
  host.suggest(kMemory, "low", NNG_QUANTISED);
}

void report_options(const nng::Host& host) {
  for (const nng::Option& option : {kForwardType, kMemory, kApi}) host.option(option);
  for (const nng::Option& option : nng::gpu::options) host.option(option);
}

std::unique_ptr<Engine> start_engine(OpenModel& file, const nng::Host& host,
                                     const nng::LoadRequest& request,
                                     MNN::BackendConfig& backend_config,
                                     const Callbacks& callbacks) {
  if (file.model.obstacle) throw nng::Error(*file.model.obstacle);
  if (kShiftsInt8 && file.model.int8_ends.is_cast) {
    throw nng::Unavailable(
        "on x86, MNN holds quantised int8 values shifted by 128, and this model casts some, so its "
        "results would not be a phone's; check it with --on arm");
  }
  // Not Precision_Normal, which lets a GPU store fp16.
  backend_config.precision =
      request.fp16 ? MNN::BackendConfig::Precision_Low : MNN::BackendConfig::Precision_High;
  backend_config.memory = memory_mode(kMemory.in(request));
  MNN::ScheduleConfig config;
  config.backendConfig = &backend_config;
  const std::string wanted = kForwardType.in(request);
  if (request.device == "gpu" && wanted != "cpu" && wanted != "auto" && wanted != "opencl" &&
      wanted != "vulkan") {
    throw nng::Error("--device gpu runs MNN on OpenCL or Vulkan, and mnn.forward_type=" + wanted +
                     " asks for something else. Leave out one of the two");
  }
  config.type = request.device == "gpu" ? type_named(wanted) : available_type(wanted);
  const SessionEngine* session = nullptr;
  const auto start = [&](const Callbacks& with) {
    return make_engine(file, host, request, config, with, session);
  };
  if (request.device == "gpu" || config.type == MNN_FORWARD_OPENCL ||
      config.type == MNN_FORWARD_VULKAN)
    return start_on_gpu(host, request, file, config, callbacks, start);

  config.numThread = config.type == MNN_FORWARD_CPU ? request.threads : MNN_GPU_TUNING_WIDE;
  auto engine = start(callbacks);
  report_effects(host, request, file.model, config, session);
  return engine;
}

}  // namespace mnn_backend
