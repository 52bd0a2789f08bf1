#include "load.h"

#include "devices.h"
#include "om_file.h"
#include "options.h"
#include "refusal.h"

namespace hiai {
namespace {

namespace npu = nng::npu;

constexpr int execute_on_cpu = 1;
constexpr int fallback_enabled = 0;
constexpr int fallback_disabled = 1;

// A compilation, and everything that it points to: NNRt's setters keep pointers and copy nothing.
class Compilation {
 public:
  explicit Compilation(const std::string& path)
      : device_(find_npu()),
        file_(read_om_file(path)),
        handle_(core().compile_buffer(file_.bytes.data(), file_.bytes.size())) {
    core().set_device(handle_.get(), device_.id);
  }

  // Defaults are left unset, since a device may refuse a setting that it does not have.
  void set_modes(const nng::Host& host, const nng::LoadRequest& request) {
    if (const int mode = npu::choice_index(npu::performance_mode, request); mode != 0) {
      core().set_performance_mode(handle_.get(), mode);
    }
    if (const int priority = npu::choice_index(npu::priority, request); priority != 0) {
      core().set_priority(handle_.get(), priority);
    }
    if (request.fp16) core().enable_float16(handle_.get(), true);
    const bool has_band_mode = cann().set_band_mode.exists();
    if (has_band_mode) {
      cann().set_band_mode(handle_.get(), npu::choice_index(npu::band_mode, request));
    }
    host.effect("band_mode", has_band_mode ? npu::band_mode.in(request) : "unset");
  }

  void set_devices(const nng::LoadRequest& request) {
    const bool fallback = option::fallback.in(request) == "on";
    order_ = {npu::choice_index(option::execute_device, request)};
    if (fallback && order_.front() != execute_on_cpu) order_.push_back(execute_on_cpu);
    attempt_.allows_cpu = order_.back() == execute_on_cpu;
    if (can_pin_device() || option::execute_device.in(request) != "npu") {
      cann().set_device_order(handle_.get(), order_.data(), order_.size());
    }
    if (cann().set_fallback_mode.exists()) {
      cann().set_fallback_mode(handle_.get(), fallback ? fallback_enabled : fallback_disabled);
    }
  }

  void fix_open_shapes(const std::vector<nng::TensorInfo>& inputs) {
    if (!file_.has_open_shapes || !cann().set_input_shapes.exists()) return;
    for (const nng::TensorInfo& input : inputs) {
      shapes_.push_back(make_desc(input.dtype, input.shape));
      shape_handles_.push_back(shapes_.back().get());
    }
    cann().set_input_shapes(handle_.get(), shape_handles_.data(), shape_handles_.size());
  }

  // The cache and the recording must outlive this object.
  void set_cache(const nng::ModelCache& cache) {
    if (!cache.enabled()) return;
    core().set_cache(handle_.get(), cache.folder().c_str(), cache.version());
    attempt_.cache_folder = cache.folder();
  }
  void record(const Recording& recording) {
    if (recording.kind == Recording::Kind::off) return;
    cann().set_om_options(handle_.get(), static_cast<int>(recording.kind),
                          recording.folder.c_str());
    attempt_.records = true;
  }

  // On this device the model is loaded when the executor is constructed, not by Build.
  Executor load() {
    try {
      core().build(handle_.get());
      attempt_.built = true;
      return {handle_.get(), device_.id};
    } catch (const CallError& error) {
      throw error.with(explain_refusal(file_, attempt_, error.code));
    }
  }

  void report(const nng::Host& host, const nng::LoadRequest& request) const {
    const std::string device = device_that_ran(host, request);
    host.effect("device", device);
    host.effect("nnrt_device", device_.name);
    if (is_test_double()) host.effect("libraries", "test double");
    if (device != "npu") return host.effect("precision", "unknown");
    npu::report_fp16(host);
    // Nobody has seen whether turning fallback off keeps CANN Kit from dividing a portable graph.
    const bool placed = !file_.compiled_for.empty() && !file_.has_unplaced_operators;
    host.effect("cpu_parts", placed ? "none" : "unknown");
  }

 private:
  static bool can_pin_device() {
    return cann().set_device_order.exists() && cann().set_fallback_mode.exists();
  }

  // No call tells where a model ran. So this names a device only if the model cannot have run on
  // another.
  [[nodiscard]] std::string device_that_ran(const nng::Host& host,
                                            const nng::LoadRequest& request) const {
    const auto unknown = [&](const std::string& why) {
      host.note(why + ", so these are not known to be the NPU's figures. " +
                "`nngauge profile` shows where each operator runs.");
      return "unknown";
    };
    if (!file_.graph_is_readable) return unknown("The model's graph cannot be read");

    const std::string asked = option::execute_device.in(request);
    std::set<std::string> devices = file_.compiled_for;
    if (devices.empty() || asked != "npu") devices.insert(asked);
    if (devices.size() > 1 || devices.contains("unknown")) {
      return unknown("Parts of the model were compiled for another device than the " + asked);
    }
    if (devices.contains("cpu")) {
      if (asked != "cpu") host.note("The whole model was compiled for the CPU, and ran there.");
      return "cpu";
    }
    if (option::fallback.in(request) == "on") return unknown("Fallback to the CPU is on");
    if (!can_pin_device()) return unknown("This system cannot turn off fallback to the CPU");
    return *devices.begin();
  }

  Device device_;
  OmFile file_;
  Attempt attempt_{.allows_cpu = true};  // As the system does by default.
  std::vector<int> order_;
  std::vector<Owned<NnTensorDesc>> shapes_;
  std::vector<NnTensorDesc*> shape_handles_;
  Owned<NnCompilation> handle_;  // Last, so that it is destroyed first.
};

}  // namespace

Executor load_model(const nng::Host& host, const nng::LoadRequest& request,
                    const Recording& recording) {
  cann().library.require();
  const nng::ModelCache cache(request, "hiai " + cann_version());
  Compilation compilation(request.path);
  compilation.set_modes(host, request);
  compilation.set_devices(request);
  compilation.fix_open_shapes(request.inputs);
  compilation.set_cache(cache);
  compilation.record(recording);
  Executor executor = compilation.load();
  compilation.report(host, request);
  cache.report(host);
  return executor;
}

Executor load_to_describe(const std::string& path) { return Compilation(path).load(); }

}  // namespace hiai
