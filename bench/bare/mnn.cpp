#include <mnn/api.h>

#include "bare.h"

void with_runtime(Task& task, const std::function<void(const Inference&)>& use) {
  using MNN::Tensor;
  MNN::Interpreter* const net = MNN::Interpreter::createFromFile(task.model.c_str());
  net->setSessionMode(MNN::Interpreter::Session_Release);
  MNN::BackendConfig backend;
  backend.precision = MNN::BackendConfig::Precision_High;
  MNN::ScheduleConfig config;
  config.numThread = 1;
  config.backendConfig = &backend;
  MNN::Session* const session = net->createSession(config);
  const auto on_host = [](const Tensor* tensor, void* values) {
    return Tensor::create(tensor->shape(), tensor->getType(), values, tensor->getDimensionType());
  };
  Tensor* const input = net->getSessionInput(session, task.input_name.c_str());
  const Tensor* const given = on_host(input, task.input.data());
  std::vector<std::pair<Tensor*, Tensor*>> outputs;
  for (const std::string& name : task.output_names) {
    Tensor* const output = net->getSessionOutput(session, name.c_str());
    outputs.emplace_back(output, on_host(output, nullptr));
  }
  use([&] {
    input->copyFromHostTensor(given);
    net->runSession(session);
    for (const auto& [output, copy] : outputs) output->copyToHostTensor(copy);
    return *outputs[0].second->host<float>();
  });
}
