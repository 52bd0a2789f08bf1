// libneural_network_runtime.so, as far as an Add graph goes. Loading it adds the driver's device.
#include "double.h"

using namespace npu_double;

struct Indices {  // NOLINT(misc-use-internal-linkage): exported functions take it.
  uint32_t* data;
  uint32_t size;

  [[nodiscard]] bool are(const std::vector<uint32_t>& wanted) const {
    return std::vector(data, data + size) == wanted;
  }
};

namespace {

[[gnu::constructor]] void add_device() { state().devices[driver_id] = "NPU_double_v2_0"; }

Model& unfinished(Model* model) {
  require(!live(model).finished, "a model is changed after Finish");
  return *model;
}

}  // namespace

extern "C" {

Model* OH_NNModel_Construct() { return fails(__func__) ? nullptr : adopt(Model{}); }

Code OH_NNModel_AddTensorToModel(Model* model, const Desc* desc) {
  if (fails(__func__)) return failed;
  unfinished(model).tensors.push_back(live(desc));
  return success;
}

Code OH_NNModel_SetTensorType(Model* model, uint32_t index, int type) {
  if (fails(__func__) || index >= unfinished(model).tensors.size()) return invalid_parameter;
  model->tensor_types[index] = type;
  return success;
}

Code OH_NNModel_SetTensorData(Model* model, uint32_t index, const void* data, size_t bytes) {
  if (fails(__func__) || bytes != unfinished(model).tensors.at(index).bytes())
    return invalid_parameter;
  model->has_activation = model->tensor_types[index] == 1 && *static_cast<const char*>(data) == 0;
  return success;
}

Code OH_NNModel_AddOperation(Model* model, int type, const Indices* parameters,
                             const Indices* inputs, const Indices* outputs) {
  if (fails(__func__)) return failed;
  unfinished(model).has_add = type == 1 && model->has_activation && parameters->are({2}) &&
                              inputs->are({0, 1}) && outputs->are({3});
  return model->has_add ? success : invalid_parameter;
}

Code OH_NNModel_SpecifyInputsAndOutputs(Model* model, const Indices* inputs,
                                        const Indices* outputs) {
  if (fails(__func__)) return failed;
  unfinished(model).has_ends = inputs->are({0, 1}) && outputs->are({3});
  return model->has_ends ? success : invalid_parameter;
}

Code OH_NNModel_Finish(Model* model) {
  if (fails(__func__) || !unfinished(model).has_add || !model->has_ends) return forbidden;
  model->finished = true;
  return success;
}

void OH_NNModel_Destroy(Model** model) { release(model); }
}
