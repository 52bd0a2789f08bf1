#include <array>
#include <filesystem>
#include <limits>

#include "engine.h"

namespace mnn_backend {
namespace {

void check(MNN::ErrorCode code) {
  switch (code) {
    case MNN::NO_ERROR: return;
    case MNN::OUT_OF_MEMORY: throw nng::Error("MNN ran out of memory");
    case MNN::NOT_SUPPORT: throw nng::Error("MNN does not support one of the operators");
    case MNN::INPUT_DATA_ERROR:
      throw nng::Error("MNN refused an input's values, such as an index out of range");
    default: throw nng::Error("MNN failed with error code " + std::to_string(code));
  }
}

MNN::Tensor* found(MNN::Tensor* tensor, const std::string& name) {
  if (tensor == nullptr) throw nng::Error("MNN's session has no tensor '" + name + "'");
  return tensor;
}

int ask(MNN::Interpreter& interpreter, const MNN::Session* session,
        MNN::Interpreter::SessionInfoCode question) {
  std::array<int, 2> answer{};
  if (!interpreter.getSessionInfo(session, question, answer.data())) {
    throw nng::Error("MNN does not tell the state of its session");
  }
  return answer.front();
}

}  // namespace

void require_declared_release() {
#ifdef NNGAUGE_MNN_WHEEL
  if (const std::string version = MNN::getVersion(); version != kDeclaredRelease) {
    throw nng::Unavailable("the library is MNN " + version + ", and without headers only " +
                           kDeclaredRelease +
                           " can be called. Use that release, or build nngauge "
                           "with this one's SDK in NNGAUGE_MNN_ROOT (docs/backends.md)");
  }
#endif
}

OpenModel open_model(const std::string& path) {
  require_declared_release();
  const std::uintmax_t bytes = std::filesystem::file_size(path);
  if (bytes == 0) throw nng::Error("the file is empty; copy or convert the model again");
  // A FlatBuffer ends at 2 GiB; larger models keep their weights in a second file.
  const bool fits = bytes < std::numeric_limits<std::int32_t>::max();
  Interpreter interpreter(fits ? MNN::Interpreter::createFromFile(path.c_str()) : nullptr,
                          MNN::Interpreter::destroy);
  if (!interpreter) {
    throw nng::Error(
        "this is not an MNN model, or it is truncated or damaged; copy or convert it again");
  }
  const auto [content, size] = interpreter->getModelBuffer();
  Model model = read_model(content, size, path);
  return {path, std::move(interpreter), std::move(model)};
}

std::unique_ptr<SessionEngine> SessionEngine::make(const OpenModel& file,
                                                   const MNN::ScheduleConfig& config,
                                                   Callbacks callbacks) {
  if (file.model.needs_module) return nullptr;
  file.interpreter->setSessionMode(callbacks.after ? MNN::Interpreter::Session_Debug
                                                   : MNN::Interpreter::Session_Release);
  file.interpreter->setSessionMode(MNN::Interpreter::Session_Resize_Defer);
  MNN::Session* session = file.interpreter->createSession(config);
  if (session == nullptr) return nullptr;
  return std::make_unique<SessionEngine>(file, session, std::move(callbacks));
}

SessionEngine::SessionEngine(const OpenModel& file, MNN::Session* session, Callbacks callbacks)
    : model_(file.model),
      interpreter_(*file.interpreter),
      session_(session),
      callbacks_(std::move(callbacks)),
      backend_(
          static_cast<MNNForwardType>(ask(interpreter_, session, MNN::Interpreter::BACKENDS))) {}

void SessionEngine::prepare(const std::vector<nng::TensorInfo>& inputs) {
  for (std::size_t i = 0; i < model_.inputs.size(); ++i) {
    const std::string& name = model_.inputs[i].name;
    if (model_.unused_inputs.contains(name)) {
      inputs_.push_back(nullptr);  // The session has no such tensor.
      continue;
    }
    inputs_.push_back(found(interpreter_.getSessionInput(session_, name.c_str()), name));
    interpreter_.resizeTensor(inputs_.back(), shape_for(inputs.at(i)));
  }
  interpreter_.resizeSession(session_);  // It returns nothing, even when it fails.
  if (ask(interpreter_, session_, MNN::Interpreter::RESIZE_STATUS) != 0) {
    throw nng::Error(std::string("MNN could not prepare the operators: ") + kUsualCauses);
  }
  for (const std::string& name : model_.outputs) {
    MNN::Tensor* tensor = found(interpreter_.getSessionOutput(session_, name.c_str()), name);
    outputs_.push_back({tensor, info_of(name, *tensor), host_tensor(*tensor)});
  }
}

void SessionEngine::set_input(std::size_t index, const void* data, std::size_t /*bytes*/) {
  if (inputs_.at(index) == nullptr) return;
  MNN::Tensor& tensor = *inputs_[index];
  if (!tensor.copyFromHostTensor(host_tensor(tensor, data).get())) {
    throw nng::Error("MNN could not take input '" + model_.inputs[index].name + "'");
  }
}

void SessionEngine::run() {
  check(callbacks_.after ? interpreter_.runSessionWithCallBackInfo(session_, callbacks_.before,
                                                                   callbacks_.after, true)
                         : interpreter_.runSession(session_));
  // Other devices return before their work is done.
  if (is_cpu(backend_)) return;
  for (const Output& output : outputs_) output.tensor->wait(MNN::Tensor::MAP_TENSOR_READ, true);
}

nng_tensor SessionEngine::output(std::size_t index) {
  const Output& output = outputs_.at(index);
  if (output.info.element_count() > 0 && !output.tensor->copyToHostTensor(output.copy.get())) {
    throw nng::Error("MNN could not give output '" + output.info.name + "'");
  }
  return output.info.view(output.copy->host<void>());
}

}  // namespace mnn_backend
