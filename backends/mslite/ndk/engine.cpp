// MindSpore Lite through the C API of the HarmonyOS NDK.
#include "../engine.h"

#include <dlfcn.h>

#include <algorithm>
#include <mutex>
#include <tuple>

#include "npu.h"
#include "refusal.h"

namespace mslite {
namespace {

constexpr std::string_view system_library = "libmindspore_lite_ndk";

constexpr nng::Option npu_unload{"npu_unload", "off", "off|on",
                                 "Destroy a model that was built for the NPU, which may crash"};

// The C API has no call that gives a version, so the library's file name is reported instead.
std::string library_name() {
  Dl_info found{};
  if (dladdr(reinterpret_cast<void*>(OH_AI_ModelCreate), &found) == 0) return "unknown library";
  return std::filesystem::path(found.dli_fname).filename();
}

void read_form(OH_AI_TensorHandle tensor, nng::TensorInfo& info) {
  std::size_t rank = 0;
  const std::int64_t* shape = OH_AI_TensorGetShape(tensor, &rank);
  info.shape.assign(shape, shape + rank);
  info.dtype = dtype_of(OH_AI_TensorGetDataType(tensor));
  info.layout = layout_of(OH_AI_TensorGetFormat(tensor), rank);
}

// A callback is given no context and may come on any thread, so one run is traced at a time.
// Its tensor handles point into freed memory, and must not be used.
std::mutex tracing;
Trace* current_trace = nullptr;

bool before_kernel(OH_AI_TensorHandleArray, OH_AI_TensorHandleArray, OH_AI_CallBackParam) {
  current_trace->begin_kernel();
  return true;
}

bool after_kernel(OH_AI_TensorHandleArray, OH_AI_TensorHandleArray, OH_AI_CallBackParam node) {
  current_trace->end_kernel(node.node_name, node.node_type);
  return true;
}

class NdkEngine final : public Engine {
 public:
  NdkEngine(const nng::Host& host, const nng::LoadRequest& request, const ModelFile& file)
      : context_(required(OH_AI_ContextCreate(), "make a context")),
        owned_model_(required(OH_AI_ModelCreate(), "make a model")) {
    OH_AI_ContextSetThreadNum(context_.get(), request.threads);
    OH_AI_ContextSetThreadAffinityMode(context_.get(), 0);  // No pinning, as with the others.
    if (request.device == "cpu") {
      report_band_mode(host, request, nullptr);
      build(request, file);
      return;
    }
    const Npu npu = npu_for(file);
    report_band_mode(host, request, &npu);
    obstacles_ = npu_obstacles(file);
    if (!obstacles_.empty()) host.note(obstacles_);
    const nng::ModelCache cache(request, "mslite " + npu.name);
    OH_AI_ContextAddDeviceInfo(context_.get(), npu_device_info(npu, request, cache).release());
    stays_loaded_ = npu.is_known_to_delegate() && npu_unload.in(request) == "off";
    build(request, file);
    host.effect("nnrt_device", npu.name);
    cache.report(host);
    on_kirin_ = npu.is_kirin();
    run_cure_ = where_npu_logs();
    if (!stays_loaded_) return;
    host.effect("unload", "skipped");
    host.note(
        "The model was not unloaded, since destroying one that ran on a Kirin NPU can crash. Its "
        "memory is freed when its process ends.");
  }

  [[nodiscard]] bool is_on_kirin() const override { return on_kirin_; }

  std::vector<nng::TensorInfo> inputs() override {
    std::vector<nng::TensorInfo> infos(inputs_.handle_num);
    for (std::size_t i = 0; i < infos.size(); ++i) read_form(inputs_.handle_list[i], infos[i]);
    return infos;
  }

  std::size_t output_count() override {
    const OH_AI_TensorHandleArray outputs = OH_AI_ModelGetOutputs(model_);
    required(outputs.handle_list, "list the outputs");
    return outputs.handle_num;
  }

  void resize(const std::vector<nng::TensorInfo>& inputs) override {
    std::vector<OH_AI_ShapeInfo> shapes(inputs.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const std::vector<std::int64_t>& shape = inputs[i].shape;
      if (shape.size() > OH_AI_MAX_SHAPE_NUM) {
        throw nng::Error("the input '" + inputs[i].name + "' has more than 32 dimensions");
      }
      shapes[i].shape_num = shape.size();
      std::copy(shape.begin(), shape.end(), std::begin(shapes[i].shape));
    }
    check(OH_AI_ModelResize(model_, inputs_, shapes.data(), shapes.size()),
          "apply the input shapes", obstacles_);
  }

  void* input_data(std::size_t index) override {
    return OH_AI_TensorGetMutableData(inputs_.handle_list[index]);
  }

  void predict(Trace* trace) override {
    // The runtime would treat handles left in this list as output buffers that the caller supplies.
    outputs_ = {0, nullptr};
    std::unique_lock lock(tracing, std::defer_lock);
    const bool traced = trace != nullptr;
    if (traced) {
      lock.lock();
      current_trace = trace;
    }
    check(OH_AI_ModelPredict(model_, inputs_, &outputs_, traced ? before_kernel : nullptr,
                             traced ? after_kernel : nullptr),
          "run the model", run_cure_);
  }

  const void* read_output(std::size_t index, nng::TensorInfo& info) override {
    if (outputs_.handle_list == nullptr || index >= outputs_.handle_num) return nullptr;
    read_form(outputs_.handle_list[index], info);
    return OH_AI_TensorGetData(outputs_.handle_list[index]);
  }

 private:
  // The CPU comes last in the context, and is needed even beside an NPU.
  void build(const nng::LoadRequest& request, const ModelFile& file) {
    DeviceInfo cpu(required(OH_AI_DeviceInfoCreate(OH_AI_DEVICETYPE_CPU), "set up the CPU"));
    OH_AI_DeviceInfoSetEnableFP16(cpu.get(), request.fp16);
    OH_AI_ContextAddDeviceInfo(context_.get(), cpu.release());
    const OH_AI_Status status = OH_AI_ModelBuildFromFile(model_, request.path.c_str(),
                                                         OH_AI_MODELTYPE_MINDIR, context_.get());
    if (file.format == FileFormat::mindir) check(status, "load this MindIR model", mindir_cure);
    if (status != OH_AI_STATUS_SUCCESS)
      check(status, "load the model", explain_refusal(request.path, file, request.device != "cpu"));
    if (stays_loaded_) {
      std::ignore = owned_model_.release();
      std::ignore = context_.release();
    }
    inputs_ = OH_AI_ModelGetInputs(model_);
    if (!file.inputs.empty()) required(inputs_.handle_list, "list the inputs");
  }

  // Keep this order. The model takes over the context's contents, and must be destroyed first.
  Owned<void, OH_AI_ContextDestroy> context_;
  Owned<void, OH_AI_ModelDestroy> owned_model_;
  OH_AI_ModelHandle model_ = owned_model_.get();
  OH_AI_TensorHandleArray inputs_{};  // The model owns both lists.
  OH_AI_TensorHandleArray outputs_{};
  std::string obstacles_;
  std::string run_cure_;
  bool on_kirin_ = false;
  bool stays_loaded_ = false;
};

}  // namespace

void probe_engine(const nng::Host& host) {
  for (nng::Option option : nng::npu::options) {
    if (option.key == std::string_view(nng::npu::band_mode.key)) {
      option.help = "Memory bandwidth, on the HIAI_F device alone; unset leaves it to the system";
    }
    host.option(option);
  }
  host.option(npu_unload);
  host.runtime("MindSpore Lite", library_name());
  host.device("cpu", "CPU");
  if (const std::vector<Npu> npus = list_npus(); !npus.empty()) host.device("npu", npus[0].name);
}

std::unique_ptr<Engine> build_engine(const nng::Host& host, const nng::LoadRequest& request,
                                     const ModelFile& file) {
  if (request.observe == NNG_OBSERVE_TENSORS) {
    throw nng::Unavailable(
        "MindSpore Lite's C API gives no inner tensors; look at this model's layers on a computer");
  }
  if (const std::string library = library_name(); !library.starts_with(system_library)) {
    host.note("These results come from " + library + ", not from the system's MindSpore Lite.");
  }
  return std::make_unique<NdkEngine>(host, request, file);
}

}  // namespace mslite
