// TensorFlow Lite's classic C API for tests, over the real LiteRT. No maker publishes that API for
// desktop Linux. A call that breaks the contract of c_api.h aborts the process.
//
// It is the least forgiving library that the contract allows: a tensor's handle dies with each
// resize, allocation and run, and XNNPACK refuses graphs with late sizes, as older releases do.
#include <sys/mman.h>
#include <tensorflow/lite/delegates/xnnpack/xnnpack_delegate.h>
#include <unistd.h>

#include <cstdio>
#include <deque>
#include <utility>

#include "analysis.h"
#include "classic/api.h"
#include "engine.h"
#include "rewrite.h"

namespace tfl = nng::tfl;

namespace {

void require(bool kept, const char* rule) {
  if (kept) return;
  std::fprintf(stderr, "The classic TFLite API was misused: %s\n", rule);
  std::abort();
}

std::unique_ptr<tfl::ModelFile> private_copy(std::string_view bytes) {
  const int file = memfd_create("model", 0);
  require(std::cmp_equal(write(file, bytes.data(), bytes.size()), bytes.size()),
          "unreadable model");
  auto copy = std::make_unique<tfl::ModelFile>("/proc/self/fd/" + std::to_string(file));
  close(file);
  return copy;
}

}  // namespace

struct TfLiteModel {
  std::string_view bytes;
};

struct TfLiteDelegate {
  TfLiteXNNPackDelegateOptions options;
  int users = 0;
};

struct TfLiteInterpreterOptions {
  int threads = 1;
  TfLiteDelegate* delegate = nullptr;
  TfLiteTelemetryProfilerStruct* profiler = nullptr;
  void (*reporter)(void*, const char*, va_list) = nullptr;
  void* reporter_data = nullptr;

  void report(const char* format, ...) const {  // NOLINT(modernize-*): the API takes a va_list.
    if (reporter == nullptr) return;
    va_list arguments;
    va_start(arguments, format);
    reporter(reporter_data, format, arguments);
    va_end(arguments);
  }

  template <class Call>
  [[nodiscard]] TfLiteStatus attempt(const Call& call) const {
    try {
      call();
      return kTfLiteOk;
    } catch (const nng::Error& error) {
      report("%s", error.what());
      return kTfLiteError;
    }
  }
};

struct TfLiteTensor {
  const TfLiteInterpreter* owner;
  int epoch;
  std::vector<std::int64_t> shape;
  const void* data;
};

struct TfLiteInterpreter {
  TfLiteInterpreterOptions options;
  std::string_view borrowed;
  std::size_t borrowed_hash;
  std::unique_ptr<tfl::ModelFile> file;
  std::vector<nng::TensorInfo> inputs;
  std::size_t output_count;
  std::unique_ptr<tfl::Engine> engine;
  bool allocated = false;
  bool ran = false;
  int epoch = 0;
  mutable std::deque<TfLiteTensor> handles;

  TfLiteInterpreter(std::string_view bytes, const TfLiteInterpreterOptions& given)
      : options(given),
        borrowed(bytes),
        borrowed_hash(std::hash<std::string_view>()(bytes)),
        file(private_copy(bytes)) {
    const tfl::Model model = tfl::read_model(file->bytes());
    const tfl::Subgraph& graph = model.main();
    for (const std::int32_t input : graph.inputs) {
      const auto shape = graph.tensors[input].shape;
      inputs.push_back(tfl::tensor_info(model, input));
      inputs.back().shape.assign(shape.begin(), shape.end());
    }
    output_count = graph.outputs.size();

    tfl::EngineRequest request{};
    for (const std::int32_t output : graph.outputs) {
      request.outputs.push_back(tfl::tensor_info(model, output));
    }
    request.late_shapes = tfl::has_late_shapes(model);
    request.profile = options.profiler != nullptr;
    request.threads = options.threads;
    request.kernels = tfl::Kernels::kBuiltin;
    if (const TfLiteDelegate* delegate = options.delegate) {
      if (request.late_shapes) throw nng::Error("the delegate supports only static-sized tensors");
      require(delegate->options.num_threads == options.threads, "XNNPACK has its own thread count");
      request.kernels = tfl::Kernels::kXnnpack;
      request.fp16 = (delegate->options.flags & TFLITE_XNNPACK_DELEGATE_FLAG_FORCE_FP16) != 0;
    }
    request.state_marks = model.state_marks;
    const tfl::Ends ends{{graph.inputs.begin(), graph.inputs.end()},
                         {graph.outputs.begin(), graph.outputs.end()}};
    request.model = tfl::rewrite(*file, model, ends, true);
    engine = tfl::make_engine(request);
  }

  void replay(const tfl::Event& event) const {
    TfLiteTelemetryProfilerStruct* hooks = options.profiler;
    const char* tag = event.tag.c_str();
    if (event.node < 0) {
      hooks->ReportOpInvokeEvent(hooks, tag, event.duration_ns / 1000, 0, 0);
    } else {
      hooks->ReportEndOpInvokeEvent(hooks,
                                    hooks->ReportBeginOpInvokeEvent(hooks, tag, event.node, 0));
    }
  }
};

namespace {

const TfLiteTensor& live(const TfLiteTensor* tensor) {
  require(tensor->epoch == tensor->owner->epoch, "a tensor was kept past a call that moves it");
  return *tensor;
}

}  // namespace

const char* TfLiteVersion() { return "test double over LiteRT 2"; }

TfLiteModel* TfLiteModelCreate(const void* data, std::size_t bytes) {
  return new TfLiteModel{{static_cast<const char*>(data), bytes}};
}
void TfLiteModelDelete(TfLiteModel* model) { delete model; }

TfLiteXNNPackDelegateOptions TfLiteXNNPackDelegateOptionsDefault() { return {0, 0, true}; }
TfLiteDelegate* TfLiteXNNPackDelegateCreate(const TfLiteXNNPackDelegateOptions* options) {
  require(options->from_default, "XNNPACK's options must start from its defaults");
  return new TfLiteDelegate{*options};
}
void TfLiteXNNPackDelegateDelete(TfLiteDelegate* delegate) {
  require(delegate->users == 0, "a delegate must outlive its interpreter");
  delete delegate;
}

TfLiteInterpreterOptions* TfLiteInterpreterOptionsCreate() { return new TfLiteInterpreterOptions; }
void TfLiteInterpreterOptionsDelete(TfLiteInterpreterOptions* options) { delete options; }
void TfLiteInterpreterOptionsSetNumThreads(TfLiteInterpreterOptions* options,
                                           std::int32_t threads) {
  options->threads = threads;
}
void TfLiteInterpreterOptionsAddDelegate(TfLiteInterpreterOptions* options,
                                         TfLiteDelegate* delegate) {
  require(delegate != nullptr, "a delegate is null");
  options->delegate = delegate;
}
void TfLiteInterpreterOptionsSetErrorReporter(TfLiteInterpreterOptions* options,
                                              void (*reporter)(void*, const char*, va_list),
                                              void* user_data) {
  options->reporter = reporter;
  options->reporter_data = user_data;
}
void TfLiteInterpreterOptionsSetTelemetryProfiler(TfLiteInterpreterOptions* options,
                                                  TfLiteTelemetryProfilerStruct* profiler) {
  // The real library calls each of the hooks with no test for null.
  profiler->ReportTelemetryEvent(profiler, "Invoke", 0);
  profiler->ReportTelemetryOpEvent(profiler, "Invoke", 0, 0, 0);
  profiler->ReportSettings(profiler, "InterpreterBuilder", nullptr);
  options->profiler = profiler;
}

TfLiteInterpreter* TfLiteInterpreterCreate(const TfLiteModel* model,
                                           const TfLiteInterpreterOptions* options) {
  TfLiteInterpreter* made = nullptr;
  if (options->attempt([&] { made = new TfLiteInterpreter(model->bytes, *options); }) ==
          kTfLiteOk &&
      options->delegate != nullptr) {
    ++options->delegate->users;
  }
  return made;
}

void TfLiteInterpreterDelete(TfLiteInterpreter* interpreter) {
  require(std::hash<std::string_view>()(interpreter->borrowed) == interpreter->borrowed_hash,
          "a model's bytes must stay as they are while its interpreter lives");
  if (interpreter->options.delegate != nullptr) --interpreter->options.delegate->users;
  delete interpreter;
}

TfLiteStatus TfLiteInterpreterResizeInputTensor(TfLiteInterpreter* interpreter, std::int32_t index,
                                                const int* sizes, std::int32_t rank) {
  require(!interpreter->allocated, "this double takes shapes only before the allocation");
  interpreter->inputs.at(index).shape.assign(sizes, sizes + rank);
  ++interpreter->epoch;
  return kTfLiteOk;
}

TfLiteStatus TfLiteInterpreterAllocateTensors(TfLiteInterpreter* interpreter) {
  ++interpreter->epoch;
  return interpreter->options.attempt([&] {
    interpreter->engine->allocate(interpreter->inputs);
    interpreter->allocated = true;
  });
}

TfLiteStatus TfLiteInterpreterInvoke(TfLiteInterpreter* interpreter) {
  require(interpreter->allocated, "tensors must be allocated before a run");
  ++interpreter->epoch;
  interpreter->ran = false;
  return interpreter->options.attempt([&] {
    for (const tfl::Event& event : interpreter->engine->run()) interpreter->replay(event);
    interpreter->ran = true;
  });
}

TfLiteTensor* TfLiteInterpreterGetInputTensor(const TfLiteInterpreter* interpreter,
                                              std::int32_t index) {
  require(std::cmp_less(index, interpreter->inputs.size()), "no such input");
  const void* data = interpreter->allocated ? interpreter->engine->input(index) : nullptr;
  interpreter->handles.push_back(
      {interpreter, interpreter->epoch, interpreter->inputs[index].shape, data});
  return &interpreter->handles.back();
}

const TfLiteTensor* TfLiteInterpreterGetOutputTensor(const TfLiteInterpreter* interpreter,
                                                     std::int32_t index) {
  require(std::cmp_less(index, interpreter->output_count), "no such output");
  require(interpreter->ran, "an output's shape and values hold only after a run that succeeded");
  const tfl::OutputView view = interpreter->engine->output(index);
  interpreter->handles.push_back({interpreter, interpreter->epoch, view.shape, view.data});
  return &interpreter->handles.back();
}

std::int32_t TfLiteTensorNumDims(const TfLiteTensor* tensor) {
  return static_cast<std::int32_t>(live(tensor).shape.size());
}
std::int32_t TfLiteTensorDim(const TfLiteTensor* tensor, std::int32_t axis) {
  return static_cast<std::int32_t>(live(tensor).shape.at(axis));
}
void* TfLiteTensorData(const TfLiteTensor* tensor) {
  require(live(tensor).data != nullptr, "a tensor has no memory before the allocation");
  return const_cast<void*>(tensor->data);
}
