// The double's models and tensors, over the real runtime. Its "NPU" is the CPU, with the kernels
// reported as the NNRT delegate reports them.
#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "desktop/log.h"
#include "desktop/model_api.h"
#include "handles.h"

namespace ms_double {
namespace {

using mindspore::MSTensor;
using Tensors = std::vector<MSTensor>;

struct Model {
  mindspore::Model real;
  Context* context = nullptr;
  bool built = false;
  bool on_npu = false;
  std::vector<void*> inputs;
  std::vector<void*> outputs;

  ~Model() {
    for (void*& tensor : inputs) destroy<MSTensor>(&tensor);
    for (void*& tensor : outputs) destroy<MSTensor>(&tensor);
    if (context != nullptr) context->model_lives = false;
  }
};

Settings last_npu_settings;

OH_AI_Status status_of(const mindspore::Status& status) {
  return static_cast<OH_AI_Status>(status.StatusCode());
}

Model& built(OH_AI_ModelHandle handle) {
  auto& model = live<Model>(handle);
  expect(model.built, "a model is built before it is used");
  return model;
}

Tensors tensors_of(OH_AI_TensorHandleArray array) {
  Tensors tensors;
  for (std::size_t i = 0; i < array.handle_num; ++i) {
    tensors.push_back(live<MSTensor>(array.handle_list[i]));
  }
  return tensors;
}

// NNRt's rules: the same version loads, an older cache is rebuilt, and a newer one is refused.
bool use_cache(const Settings& npu) {
  if (!npu.contains("CachePath")) return true;
  if (!std::filesystem::is_directory(npu.at("CachePath"))) return false;
  const std::string file = npu.at("CachePath") + "/" + npu.at("ModelName") + ".nncache";
  const long long wanted = std::stoll(npu.at("CacheVersion"));
  long long stored = -1;
  std::ifstream(file) >> stored;
  // The size changes too, so that a rewrite shows within one tick of the file system's clock.
  if (stored < wanted) std::ofstream(file) << wanted << std::string(wanted % 64, ' ');
  return stored <= wanted;
}

// The engine is 2.7.0, and fails on what converter 2.10 wrote.
bool is_too_new(const char* path) {
  std::ifstream file(path, std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  return bytes.find("MindSpore Lite 2.10") != std::string::npos;
}

bool delegate(Model& model, const Settings& npu) {
  expect(npu.contains("device"), "an NNRT device is given its id");
  if (npu.at("device") == "HIAI_F") return false;
  model.on_npu = npu.at("device").starts_with("NPU_");
  const Tensors inputs = model.real.GetInputs();
  const auto fits = [](const MSTensor& input) { return input.Shape().size() <= 4; };
  return !model.on_npu || (!control().refuses_graph &&
                           std::all_of(inputs.begin(), inputs.end(), fits) && use_cache(npu));
}

// The real handles point into freed memory here; these are in no list, so using one aborts.
bool call(OH_AI_KernelCallBack callback, std::string name, std::string type) {
  if (callback == nullptr || control().silent_callbacks) return true;
  void* dead = &name;
  return callback({1, &dead}, {1, &dead}, {name.data(), type.data()});
}

mindspore::MSKernelCallBack adapted(const Model& model, OH_AI_KernelCallBack callback) {
  if (callback == nullptr) return nullptr;
  return [&model, callback, kernels = 0](const Tensors&, const Tensors&,
                                         const mindspore::MSCallBackParam& node) mutable {
    const int first_delegated = control().leave_first_kernel_on_cpu ? 1 : 0;
    const int index = kernels++;
    if (!model.on_npu || index < first_delegated) {
      return call(callback, node.node_name, node.node_type);
    }
    return index > first_delegated || call(callback, "", "NONE");
  };
}

OH_AI_TensorHandleArray array_of(std::vector<void*>& list) { return {list.size(), list.data()}; }

}  // namespace

const char* npu_setting(const char* key) { return last_npu_settings[key].c_str(); }

}  // namespace ms_double

using namespace ms_double;

OH_AI_ModelHandle OH_AI_ModelCreate() {
  mslite::restart_log();  // Links in what keeps the runtime's log quiet.
  return fails() ? nullptr : hand_out(new Model);
}

void OH_AI_ModelDestroy(OH_AI_ModelHandle* model) {
  if (const auto& m = live<Model>(*model); m.built && m.on_npu) std::raise(SIGTRAP);
  destroy<Model>(model);
}

OH_AI_Status OH_AI_ModelBuildFromFile(OH_AI_ModelHandle model, const char* path,
                                      OH_AI_ModelType type, OH_AI_ContextHandle context) {
  auto& m = live<Model>(model);
  auto& c = live<Context>(context);
  expect(m.context == nullptr && !c.taken, "a model is built once, with a context of its own");
  expect(type == OH_AI_MODELTYPE_MINDIR, "MINDIR is the only model type");
  expect(!c.devices.empty() && c.devices.back().type == OH_AI_DEVICETYPE_CPU,
         "the CPU is a context's last device");
  m.context = &c;
  c.taken = c.model_lives = true;
  const bool nnrt = c.devices[0].type == OH_AI_DEVICETYPE_NNRT;
  last_npu_settings = nnrt ? c.devices[0].settings : Settings();
  if (fails() || is_too_new(path)) return OH_AI_STATUS_LITE_ERROR;

  c.real->MutableDeviceInfo().push_back(std::make_shared<mindspore::CPUDeviceInfo>());
  const mindspore::Status status = m.real.Build(path, mindspore::kMindIR_Lite, c.real);
  if (!status.IsOk()) return status_of(status);
  if (nnrt && !delegate(m, c.devices[0].settings)) return OH_AI_STATUS_LITE_ERROR;
  for (const MSTensor& t : m.real.GetInputs()) m.inputs.push_back(hand_out(new MSTensor(t)));
  for (const MSTensor& t : m.real.GetOutputs()) m.outputs.push_back(hand_out(new MSTensor(t)));
  m.built = true;
  if (m.on_npu) {
    for (const auto& list : {m.inputs, m.outputs, std::vector{model, context}}) {
      for (const void* handle : list) excuse(handle);
    }
  }
  return OH_AI_STATUS_SUCCESS;
}

OH_AI_TensorHandleArray OH_AI_ModelGetInputs(OH_AI_ModelHandle model) {
  return fails() ? OH_AI_TensorHandleArray{} : array_of(built(model).inputs);
}

OH_AI_TensorHandleArray OH_AI_ModelGetOutputs(OH_AI_ModelHandle model) {
  return fails() ? OH_AI_TensorHandleArray{} : array_of(built(model).outputs);
}

OH_AI_Status OH_AI_ModelResize(OH_AI_ModelHandle model, OH_AI_TensorHandleArray inputs,
                               OH_AI_ShapeInfo* shapes, std::size_t count) {
  expect(count == inputs.handle_num, "each input is given a shape");
  if (fails() || built(model).on_npu) return OH_AI_STATUS_LITE_ERROR;
  std::vector<std::vector<std::int64_t>> sizes;
  sizes.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    sizes.emplace_back(shapes[i].shape, shapes[i].shape + shapes[i].shape_num);
  }
  return status_of(built(model).real.Resize(tensors_of(inputs), sizes));
}

OH_AI_Status OH_AI_ModelPredict(OH_AI_ModelHandle model, OH_AI_TensorHandleArray inputs,
                                OH_AI_TensorHandleArray* outputs, OH_AI_KernelCallBack before,
                                OH_AI_KernelCallBack after) {
  Model& m = built(model);
  expect(inputs.handle_num == m.inputs.size(), "a run is given every input");
  expect(outputs->handle_num == 0, "a run starts from an empty list of outputs");
  if (fails()) return OH_AI_STATUS_LITE_ERROR;
  Tensors results;
  const mindspore::Status status =
      m.real.Predict(tensors_of(inputs), &results, adapted(m, before), adapted(m, after));
  if (status.IsOk()) *outputs = array_of(m.outputs);
  return status_of(status);
}

OH_AI_DataType OH_AI_TensorGetDataType(OH_AI_TensorHandle tensor) {
  return static_cast<OH_AI_DataType>(live<MSTensor>(tensor).DataType());
}

OH_AI_Format OH_AI_TensorGetFormat(OH_AI_TensorHandle tensor) {
  return static_cast<OH_AI_Format>(live<MSTensor>(tensor).format());
}

const std::int64_t* OH_AI_TensorGetShape(OH_AI_TensorHandle tensor, std::size_t* rank) {
  const std::vector<std::int64_t>& shape = live<MSTensor>(tensor).Shape();
  *rank = shape.size();
  return shape.data();
}

const void* OH_AI_TensorGetData(OH_AI_TensorHandle tensor) {
  return fails() ? nullptr : live<MSTensor>(tensor).Data().get();
}

void* OH_AI_TensorGetMutableData(OH_AI_TensorHandle tensor) {
  return fails() ? nullptr : live<MSTensor>(tensor).MutableData();
}
