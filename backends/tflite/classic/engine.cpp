// The engine on TensorFlow Lite's classic C API, which HarmonyOS builds have.
#include "../engine.h"

#include <array>
#include <chrono>
#include <cstdio>
#include <utility>

#include "api.h"

#ifdef NNGAUGE_TFLITE_XNNPACK_HEADER
#include <tensorflow/lite/delegates/xnnpack/xnnpack_delegate.h>
// Null in a library that was built without XNNPACK.
#pragma weak TfLiteXNNPackDelegateOptionsDefault
#pragma weak TfLiteXNNPackDelegateCreate
#pragma weak TfLiteXNNPackDelegateDelete
#endif

namespace nng::tfl {
namespace {

using Delegate = std::unique_ptr<TfLiteDelegate, void (*)(TfLiteDelegate*)>;

// The layout of XNNPACK's options differs between releases, so only the SDK's header will do.
Delegate make_xnnpack([[maybe_unused]] const EngineRequest& request) {
#ifdef NNGAUGE_TFLITE_XNNPACK_HEADER
  if (TfLiteXNNPackDelegateCreate != nullptr) {
    TfLiteXNNPackDelegateOptions options = TfLiteXNNPackDelegateOptionsDefault();
    options.num_threads = request.threads;
    options.flags |= TFLITE_XNNPACK_DELEGATE_FLAG_QS8 | TFLITE_XNNPACK_DELEGATE_FLAG_QU8;
    if (request.fp16) options.flags |= TFLITE_XNNPACK_DELEGATE_FLAG_FORCE_FP16;
    return {TfLiteXNNPackDelegateCreate(&options), TfLiteXNNPackDelegateDelete};
  }
#endif
  return {nullptr, nullptr};
}

std::vector<std::int64_t> shape_of(const TfLiteTensor* tensor) {
  std::vector<std::int64_t> shape;
  shape.reserve(std::max(0, TfLiteTensorNumDims(tensor)));
  for (std::int32_t axis = 0; axis < TfLiteTensorNumDims(tensor); ++axis) {
    shape.push_back(TfLiteTensorDim(tensor, axis));
  }
  return shape;
}

// Collects the main subgraph's events. Those of others are part of the operator that called them.
class Profiler {
 public:
  Profiler() {
    hooks_.data = this;
    hooks_.ReportTelemetryEvent = [](auto...) {};
    hooks_.ReportTelemetryOpEvent = [](auto...) {};
    hooks_.ReportSettings = [](auto...) {};
    hooks_.ReportBeginOpInvokeEvent = begin;
    hooks_.ReportEndOpInvokeEvent = end;
    hooks_.ReportOpInvokeEvent = kernel;
  }
  Profiler(const Profiler&) = delete;
  Profiler& operator=(const Profiler&) = delete;

  void attach(TfLiteInterpreterOptions* options) {
    if (TfLiteInterpreterOptionsSetTelemetryProfiler == nullptr) {
      throw Error("this TFLite library cannot time operators; build it with c_api_experimental.cc");
    }
    TfLiteInterpreterOptionsSetTelemetryProfiler(options, &hooks_);
  }
  std::vector<Event> take() { return std::exchange(events_, {}); }

 private:
  using Hooks = TfLiteTelemetryProfilerStruct;

  static std::vector<Event>& events(Hooks* hooks) {
    return static_cast<Profiler*>(hooks->data)->events_;
  }
  static std::int64_t now_ns() {
    return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1);
  }
  static std::uint32_t begin(Hooks* hooks, const char* tag, std::int64_t node, std::int64_t graph) {
    if (graph != 0) return UINT32_MAX;
    events(hooks).push_back({tag, node, 0, 0});
    events(hooks).back().start_ns = now_ns();
    return static_cast<std::uint32_t>(events(hooks).size() - 1);
  }
  static void end(Hooks* hooks, std::uint32_t handle) {
    if (handle >= events(hooks).size()) return;
    events(hooks)[handle].duration_ns = now_ns() - events(hooks)[handle].start_ns;
  }
  static void kernel(Hooks* hooks, const char* tag, std::uint64_t elapsed_us, std::int64_t,
                     std::int64_t graph) {
    if (graph != 0) return;
    events(hooks).push_back({tag, -1, -1, static_cast<std::int64_t>(elapsed_us) * 1000});
  }

  Hooks hooks_{};
  std::vector<Event> events_;
};

class ClassicEngine : public Engine {
 public:
  explicit ClassicEngine(const EngineRequest& request)
      : model_(TfLiteModelCreate(request.model.data(), request.model.size())),
        xnnpack_(make_xnnpack(request)) {
    if (!model_) throw Error("TFLite could not read the model; copy or convert it again");
    create_interpreter(request);
    // Older releases refuse XNNPACK for a graph whose sizes are known only during a run.
    if (!interpreter_ && xnnpack_) {
      xnnpack_.reset();
      create_interpreter(request);
    }
    check(interpreter_ ? kTfLiteOk : kTfLiteError, "compile the model");
  }

  [[nodiscard]] Xnnpack xnnpack() const override {
    return xnnpack_ ? Xnnpack::kOn : Xnnpack::kUnknown;
  }

  void allocate(const std::vector<TensorInfo>& inputs) override {
    for (std::int32_t i = 0; std::cmp_less(i, inputs.size()); ++i) {
      const std::vector<std::int64_t>& shape = inputs[i].shape;
      // Even a resize that changes nothing may compile the graph again.
      if (shape == shape_of(TfLiteInterpreterGetInputTensor(interpreter_.get(), i))) continue;
      const std::vector<int> sizes(shape.begin(), shape.end());
      check(TfLiteInterpreterResizeInputTensor(interpreter_.get(), i, sizes.data(),
                                               static_cast<std::int32_t>(sizes.size())),
            "give " + inputs[i].name + " this shape");
    }
    check(TfLiteInterpreterAllocateTensors(interpreter_.get()), "allocate the tensors");
  }

  // TFLite may move its tensors, so no pointer to one is kept between calls.
  void* input(std::size_t index) override {
    return TfLiteTensorData(
        TfLiteInterpreterGetInputTensor(interpreter_.get(), static_cast<std::int32_t>(index)));
  }

  std::vector<Event> run() override {
    check(TfLiteInterpreterInvoke(interpreter_.get()), "run the model");
    return profiler_.take();
  }

  OutputView output(std::size_t index) override {
    const TfLiteTensor* tensor =
        TfLiteInterpreterGetOutputTensor(interpreter_.get(), static_cast<std::int32_t>(index));
    return {shape_of(tensor), TfLiteTensorData(tensor)};
  }

 private:
  static void keep_message(void* messages, const char* format, va_list arguments) {
    std::array<char, 1024> line{};
    std::vsnprintf(line.data(), line.size(), format, arguments);
    static_cast<std::string*>(messages)->append(line.data()).push_back('\n');
  }

  void create_interpreter(const EngineRequest& request) {
    messages_.clear();
    const Owned<TfLiteInterpreterOptions, TfLiteInterpreterOptionsDelete> options(
        TfLiteInterpreterOptionsCreate());
    TfLiteInterpreterOptionsSetNumThreads(options.get(), request.threads);
    TfLiteInterpreterOptionsSetErrorReporter(options.get(), keep_message, &messages_);
    if (xnnpack_) TfLiteInterpreterOptionsAddDelegate(options.get(), xnnpack_.get());
    if (request.profile) profiler_.attach(options.get());
    interpreter_.reset(TfLiteInterpreterCreate(model_.get(), options.get()));
  }

  void check(TfLiteStatus status, std::string_view action) const {
    if (status == kTfLiteOk) return;
    throw Error("TFLite could not " + std::string(action) + (messages_.empty() ? "" : ": ") +
                one_line(messages_));
  }

  // All of these must outlive the interpreter.
  std::string messages_;
  Profiler profiler_;
  Owned<TfLiteModel, TfLiteModelDelete> model_;
  Delegate xnnpack_;
  Owned<TfLiteInterpreter, TfLiteInterpreterDelete> interpreter_;
};

}  // namespace

const bool kEngineBindsOutputs = false;

const Option kKernelsOption{"kernels", "xnnpack", "xnnpack",
                            "XNNPACK where it can; the classic C API has no way to turn it off"};

void report_runtime(const Host& host) { host.runtime("TensorFlow Lite", TfLiteVersion()); }

void list_adapters(const Host& /*host*/) {
  throw Unavailable(
      "this build has TFLite's classic API, and nngauge reaches a GPU only through LiteRT. Use "
      "--device cpu, or build it with `make gpu` and no SDK of your own");
}

std::unique_ptr<Engine> make_engine(const EngineRequest& request) {
  return std::make_unique<ClassicEngine>(request);
}

}  // namespace nng::tfl
