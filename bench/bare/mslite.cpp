#include <mslite/desktop/model_api.h>

#include <algorithm>

#include "bare.h"

void with_runtime(Task& task, const std::function<void(const Inference&)>& use) {
  const auto context = std::make_shared<mindspore::Context>();
  context->SetThreadNum(1);
  context->SetThreadAffinity(0);
  context->MutableDeviceInfo().push_back(std::make_shared<mindspore::CPUDeviceInfo>());
  mindspore::Model model;
  model.Build(task.model, mindspore::kMindIR_Lite, context);
  auto inputs = model.GetInputs();
  std::vector<mindspore::MSTensor> outputs;
  use([&] {
    std::copy(task.input.begin(), task.input.end(), static_cast<float*>(inputs[0].MutableData()));
    outputs.clear();
    model.Predict(inputs, &outputs);
    return *static_cast<const float*>(outputs[0].Data().get());
  });
}
