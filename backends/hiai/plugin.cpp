// The hiai backend: offline models (.om, .omc) on a Kirin NPU, through NNRt and CANN Kit.
#include <optional>

#include "advice.h"
#include "devices.h"
#include "load.h"
#include "options.h"
#include "self_test.h"

namespace hiai {
namespace {

namespace fs = std::filesystem;

Recording start_recording(const nng::Host& host, const nng::LoadRequest& request) {
  if (request.observe == NNG_OBSERVE_TENSORS) {
    throw nng::Error(
        "CANN Kit does not hand out inner tensors. `run --dump DIR --option hiai.dump=layers` "
        "keeps its own layer dumps");
  }
  const bool profile = request.observe == NNG_OBSERVE_OPERATORS;
  const bool dump = option::dump.in(request) == "layers";
  if (!profile && !dump) return {};
  if (!profile) {
    host.note("Layer dumps are on, so the times include writing them.");
  } else if (dump) {
    host.note("CANN Kit cannot dump layers while it profiles, so none were dumped.");
  }
  const fs::path folder = fs::absolute(request.work_dir) / (profile ? "profile" : "dump");
  if (!fs::create_directory(folder)) throw nng::Error(folder.string() + " is there already");
  return {profile ? Recording::Kind::profile : Recording::Kind::dump, folder.string()};
}

class Session {
 public:
  static void probe(const nng::Host& host) {
    for (const nng::Option& option : nng::npu::options) host.option(option);
    for (const nng::Option& option : option::all) host.option(option);
    cann().library.require();
    host.runtime("CANN Kit", cann_version());
    note_test_double(host);
    builder();  // Adds the driver devices to the list.
    for (const Device& device : list_devices()) {
      if (device.name == offline_device) continue;
      host.note("NNRt also lists " + device.name + ", which builds graphs and runs no .om model.");
    }
    host.device("npu", find_npu().name);
  }

  static void advise(const nng::Host& host, const nng::LoadRequest& request) {
    hiai::advise(host, request);
  }

  static void describe(const nng::Host& host, const std::string& path) {
    const Executor executor = load_to_describe(path);
    for (const nng::TensorInfo& input : executor.inputs()) host.input(input);
    for (const nng::TensorInfo& output : executor.outputs()) host.output(output);
  }

  static void self_test(const nng::Host& host) { run_self_test(host); }

  Session(const nng::Host& host, const nng::LoadRequest& request)
      : host_(host),
        inputs_(request.inputs),
        open_output_bytes_(std::stoul(option::max_output_mb.in(request)) << 20U),
        recording_(start_recording(host, request)),
        executor_(load_model(host, request, recording_)) {
    note_test_double(host);
    // NNRt reports neither.
    for (const char* key : {"threads", "denormals"}) host.effect(key, "unknown");
  }

  std::size_t init_tensors() { return executor_->allocate(inputs_, open_output_bytes_); }
  void set_input(std::size_t index, const void* data, std::size_t bytes) {
    executor_->set_input(index, data, bytes);
  }
  void run() { executor_->run(); }
  nng_tensor get_output(std::size_t index) { return executor_->output(index); }

  void finish() {
    executor_.reset();  // CANN Kit completes its files when the model is unloaded.
    if (recording_.kind == Recording::Kind::off) return;
    std::set<std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(recording_.folder)) {
      if (entry.is_regular_file()) files.insert(entry.path().string());
    }
    if (files.empty()) {
      host_.note("CANN Kit wrote no files. Profiling and dumps need HarmonyOS 6.0 on a phone.");
    } else if (recording_.kind == Recording::Kind::profile) {
      host_.artifact("profile", recording_.folder);
    } else {
      for (const std::string& file : files) host_.artifact("dump", file);
    }
  }

 private:
  nng::Host host_;
  std::vector<nng::TensorInfo> inputs_;
  std::size_t open_output_bytes_;
  Recording recording_;
  std::optional<Executor> executor_;
};

}  // namespace
}  // namespace hiai

const nng_plugin* nng_plugin_entry() {
  hiai::core();  // Opens the system's libraries now, so that no load time includes that.
  return nng::make_plugin<hiai::Session>();
}
