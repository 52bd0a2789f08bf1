#include <onnxruntime_cxx_api.h>

#include "bare.h"

void with_runtime(Task& task, const std::function<void(const Inference&)>& use) {
  Ort::Env env(ORT_LOGGING_LEVEL_FATAL);
  env.DisableTelemetryEvents();
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(1);
  options.AddConfigEntry("session.set_denormal_as_zero", "1");
  Ort::Session session(env, task.model.c_str(), options);
  const auto memory = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
  const auto input = Ort::Value::CreateTensor(memory, task.input.data(), task.input.size(),
                                              task.shape.data(), task.shape.size());
  const char* const input_name = task.input_name.c_str();
  std::vector<const char*> names;
  names.reserve(task.output_names.size());
  for (const std::string& name : task.output_names) names.push_back(name.c_str());
  use([&] {
    return *session
                .Run(Ort::RunOptions(nullptr), &input_name, &input, 1, names.data(),
                     names.size())[0]
                .GetTensorData<float>();
  });
}
