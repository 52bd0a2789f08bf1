#include "network.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <limits>

namespace mnn_backend {
namespace {

MNN::Interpreter* open_verified(const std::string& path) {
  const std::uintmax_t bytes = std::filesystem::file_size(path);
  if (bytes == 0) throw nng::Error("the file is empty; copy or convert the model again");
  // A FlatBuffer ends at 2 GiB; larger models keep their weights in a second file.
  MNN::Interpreter* interpreter = bytes < std::numeric_limits<std::int32_t>::max()
                                      ? MNN::Interpreter::createFromFile(path.c_str())
                                      : nullptr;
  if (interpreter == nullptr) {
    throw nng::Error(
        "this is not an MNN model, or it is truncated or damaged; copy or convert it again");
  }
  return interpreter;
}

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

// MNN counts a tensor's bytes in an int.
std::vector<int> narrowed(const nng::TensorInfo& input) {
  std::int64_t room = std::numeric_limits<int>::max() / sizeof(float);
  for (const std::int64_t size : input.shape) room /= std::max<std::int64_t>(size, 1);
  if (room == 0 || input.shape.size() > kMaxRank) {
    throw nng::Error("input '" + input.name + "' is past MNN's limits of 2 GiB and 9 axes");
  }
  return {input.shape.begin(), input.shape.end()};
}

nng_dtype dtype_of(halide_type_t type) {
  struct Known {
    halide_type_code_t code;
    nng_dtype dtype;
  };
  constexpr std::array kKnown{
      Known{halide_type_float, NNG_FLOAT32}, Known{halide_type_bfloat, NNG_BFLOAT16},
      Known{halide_type_int, NNG_INT32},     Known{halide_type_int, NNG_INT16},
      Known{halide_type_int, NNG_INT8},      Known{halide_type_uint, NNG_UINT16},
      Known{halide_type_uint, NNG_UINT8}};
  for (const Known& known : kKnown) {
    if (known.code == type.code && nng::element_size(known.dtype) * 8 == type.bits) return known.dtype;
  }
  return NNG_UNSUPPORTED;
}

}  // namespace

Network::Network(const std::string& path)
    : interpreter_(open_verified(path), MNN::Interpreter::destroy),
      model_(read_model(interpreter_->getModelBuffer().first, path)) {}

MNNForwardType Network::create_session(const MNN::ScheduleConfig& config, bool observed) {
  using MNN::Interpreter;
  if (model_.obstacle) throw nng::Error(*model_.obstacle);
  interpreter_->setSessionMode(observed ? Interpreter::Session_Debug : Interpreter::Session_Release);
  interpreter_->setSessionMode(Interpreter::Session_Resize_Defer);
  session_ = interpreter_->createSession(config);
  std::array<int, 2> backends{};
  if (session_ == nullptr ||
      !interpreter_->getSessionInfo(session_, Interpreter::BACKENDS, backends.data())) {
    throw nng::Error(
        "MNN could not make a session; its Session API cannot run a model in which a shape "
        "depends on a tensor's values");
  }
  return static_cast<MNNForwardType>(backends.front());
}

void Network::resize(const std::vector<nng::TensorInfo>& shapes) {
  for (std::size_t i = 0; i < model_.inputs.size(); ++i) {
    const std::string& name = model_.inputs[i].name;
    inputs_.push_back(found(interpreter_->getSessionInput(session_, name.c_str()), name));
    interpreter_->resizeTensor(inputs_.back(), narrowed(shapes.at(i)));
  }
  interpreter_->resizeSession(session_);  // It returns nothing; the status below tells.
  int unfinished = 0;
  if (!interpreter_->getSessionInfo(session_, MNN::Interpreter::RESIZE_STATUS, &unfinished) ||
      unfinished != 0) {
    throw nng::Error(
        "MNN could not prepare the operators: an input's shape does not suit the model (see "
        "--shape), or this build of MNN lacks an operator (see --verbose)");
  }
  for (const std::string& name : model_.outputs) {
    outputs_.push_back(found(interpreter_->getSessionOutput(session_, name.c_str()), name));
  }
}

void Network::run() const { check(interpreter_->runSession(session_)); }

void Network::run(const MNN::TensorCallBackWithInfo& before,
                  const MNN::TensorCallBackWithInfo& after) const {
  check(interpreter_->runSessionWithCallBackInfo(session_, before, after, true));
}

nng::TensorInfo info_of(const std::string& name, const MNN::Tensor& tensor) {
  const std::vector<int> shape = tensor.shape();
  const bool channels_last = tensor.getDimensionType() == MNN::Tensor::TENSORFLOW;
  return {name, dtype_of(tensor.getType()), layout_of(shape.size(), channels_last),
          std::vector<std::int64_t>(shape.begin(), shape.end())};
}

HostTensor host_tensor(const MNN::Tensor& tensor, const void* data) {
  // getDimensionType never says "packed", so this is plain NCHW or NHWC.
  return {MNN::Tensor::create(tensor.shape(), tensor.getType(), const_cast<void*>(data),
                              tensor.getDimensionType()),
          MNN::Tensor::destroy};
}

}  // namespace mnn_backend
