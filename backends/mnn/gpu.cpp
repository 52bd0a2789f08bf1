#include "gpu.h"

#include <utility>

#include "nngauge/gpu_log.hpp"
#include "nngauge/vulkan_adapters.hpp"
#include "observer.h"
#include "opencl_adapters.h"
#include "operator_names.h"

namespace mnn_backend {
namespace {

using nng::gpu::Adapter;

struct Adapters {
  std::vector<Adapter> all;
  std::vector<OpenClPlace> places;  // Of the first ones; the rest are Vulkan's.
};

bool has_backend(MNNForwardType type) {
  MNN::ScheduleConfig trial;
  trial.type = type;
  trial.numThread = 1;
  return MNN::Interpreter::createRuntime({trial}).first.contains(type);
}

Adapters look_for_adapters() {
  Adapters found;
  if (has_backend(MNN_FORWARD_OPENCL)) {
    for (const auto& [adapter, place] : opencl_adapters()) {
      found.all.push_back(adapter);
      found.places.push_back(place);
    }
  }
  if (has_backend(MNN_FORWARD_VULKAN)) {
    for (const Adapter& adapter : nng::gpu::vulkan_adapters()) found.all.push_back(adapter);
  }
  if (!found.all.empty()) return found;
#ifdef NNGAUGE_MNN_WHEEL
  throw nng::Unavailable(
      "MNN's wheel has no GPU backend. Build nngauge with an SDK of MNN that has OpenCL or Vulkan "
      "(docs/gpu.md)");
#else
  throw nng::Unavailable(
      "MNN finds no adapter. Build its SDK with MNN_OPENCL or MNN_VULKAN, and install the GPU's "
      "driver for that (docs/gpu.md)");
#endif
}

// Once in a process, since MNN starts each backend to answer.
const Adapters& find_adapters() {
  static const Adapters found = look_for_adapters();
  return found;
}

// A number stays the one that `doctor` lists, so the other type's adapters only lose their names.
std::size_t choose(const Adapters& found, const nng::LoadRequest& request, MNNForwardType wanted) {
  const bool open = wanted != MNN_FORWARD_OPENCL && wanted != MNN_FORWARD_VULKAN;
  const std::string api = wanted == MNN_FORWARD_OPENCL ? "opencl" : "vulkan";
  std::vector<Adapter> offered = found.all;
  for (Adapter& adapter : offered) {
    if (!open && adapter.api != api) adapter = {.name = "-", .kind = nng::gpu::Kind::unusable};
  }
  const std::size_t index = nng::gpu::choose(offered, request);
  if (offered[index].api.empty()) {
    throw nng::Unavailable("MNN has no such adapter for mnn.forward_type=" + api +
                           ". Leave that option out; `nngauge doctor` lists the adapters");
  }
  return index;
}

// MNN prints Vulkan's and OpenCL's codes, and goes on.
nng::gpu::Failures failures() {
  return {{"allocMemory failed", "Error code : -1\n", "Error code : -2\n", "CL ERROR CODE : -4,",
           "CL ERROR CODE : -6,"},
          {"Error code : -4\n"},
          {}};
}

class GpuEngine final : public Engine {
 public:
  GpuEngine(const nng::Host& host, const nng::LoadRequest& request)
      : host_(host), request_(request), log_(request, stdout, failures()) {}

  void load(OpenModel& file, MNN::ScheduleConfig& config, const Callbacks& callbacks,
            const StartEngine& start) {
    const Adapters& found = find_adapters();
    const std::size_t index = choose(found, request_, config.type);
    adapter_ = found.all[index];
    std::optional<nng::gpu::PutFirst> first;
    if (index < found.places.size()) {
      config.type = MNN_FORWARD_OPENCL;
      place_ = found.places[index];
      config.backendConfig->sharedContext = &place_;
    } else {
      config.type = MNN_FORWARD_VULKAN;
      // It only records each operator, and sends them all at the end.
      if (request_.observe == NNG_OBSERVE_OPERATORS) {
        throw nng::Unavailable(
            "MNN gives no operator times on Vulkan. Profile it on OpenCL, or with --device cpu");
      }
      put_first(found, index, first);
    }
    config.numThread = MNN_GPU_TUNING_WIDE;
    const nng::ModelCache cache(request_, std::string("mnn ") + MNN::getVersion() + adapter_.api +
                                              adapter_.name + adapter_.driver);
    if (cache.enabled()) file.interpreter->setCacheFile((cache.folder() + "/shaders").c_str());
    // A Module does this one itself, on the CPU and with no callback.
    for (const auto& [type, count] : file.model.operator_counts) {
      const std::string name = operator_name(type);
      for (std::int64_t i = 0; name == "NonMaxSuppressionV2" && i < count; ++i)
        placement_.add(name, false);
    }
    observes_ = static_cast<bool>(callbacks.after);
    log_.watch([&] {
      engine_ = start(counting(callbacks));
      engine_->prepare(request_.inputs);  // That compiles and tunes the shaders.
      if (cache.enabled()) engine_->save_shaders();
    });
    cache.report(host_);
  }

  void prepare(const std::vector<nng::TensorInfo>& /*inputs*/) override {}

  void set_input(std::size_t index, const void* data, std::size_t bytes) override {
    log_.watch([&] { engine_->set_input(index, data, bytes); });
  }

  void run() override {
    log_.watch([&] { engine_->run(); });
    if (std::exchange(counted_, true)) return;
    if (!observes_) engine_->stop_callbacks();
    nng::gpu::report(host_, adapter_, placement_);
    host_.effect("threads", "unknown");
    host_.effect("precision", precision());
    if (placement_.is_all_cpu()) host_.effect("denormals", "flushed");
  }

  nng_tensor output(std::size_t index) override {
    nng_tensor tensor{};
    log_.watch([&] { tensor = engine_->output(index); });
    return tensor;
  }

  void stop_callbacks() override { engine_->stop_callbacks(); }

 private:
  // MNN takes the first that Vulkan lists.
  void put_first(const Adapters& found, std::size_t index,
                 std::optional<nng::gpu::PutFirst>& first) {
    if (index == found.places.size()) return;
    first.emplace(found.all, index);
    const Adapter taken = nng::gpu::vulkan_adapters().front();
    if (taken != adapter_) throw nng::gpu::took_another("MNN", taken.name, adapter_.name);
  }

  // Only a run shows where an operator is.
  Callbacks counting(const Callbacks& own) {
    using Tensors = std::vector<MNN::Tensor*>;
    const auto before = [own](const Tensors& inputs, const MNN::OperatorInfo* op) {
      return !own.before || own.before(inputs, op);
    };
    const auto after = [own, this](const Tensors& outputs, const MNN::OperatorInfo* op) {
      if (!counted_ && !outputs.empty()) placement_.add(type_of(*op), !is_on_cpu(outputs));
      return !own.after || own.after(outputs, op);
    };
    return {before, after};
  }

  [[nodiscard]] const char* precision() const {
    if (!request_.fp16) return "fp32";
    if (placement_.is_all_cpu()) return "unknown";
    if (adapter_.has_fp16) return "fp16";
    // There Vulkan's images still hold fp16, but its buffers do not, and no call tells the builds
    // apart.
    return adapter_.api == "vulkan" ? "unknown" : "fp32";
  }

  nng::Host host_;
  nng::LoadRequest request_;
  nng::gpu::Log log_;
  Adapter adapter_;
  OpenClPlace place_;
  nng::gpu::Placement placement_;
  bool observes_ = false;
  bool counted_ = false;
  std::unique_ptr<Engine> engine_;
};

}  // namespace

void list_adapters(const nng::Host& host) { nng::gpu::list(host, find_adapters().all); }

std::unique_ptr<Engine> start_on_gpu(const nng::Host& host, const nng::LoadRequest& request,
                                     OpenModel& file, MNN::ScheduleConfig& config,
                                     const Callbacks& callbacks, const StartEngine& start) {
  auto engine = std::make_unique<GpuEngine>(host, request);
  engine->load(file, config, callbacks, start);
  return engine;
}

MNNForwardType gpu_type_for(const nng::LoadRequest& request, MNNForwardType wanted) {
  const Adapters& found = find_adapters();
  return choose(found, request, wanted) < found.places.size() ? MNN_FORWARD_OPENCL
                                                              : MNN_FORWARD_VULKAN;
}

}  // namespace mnn_backend
