// The engine on LiteRT's C API.
#include "../engine.h"

#include <algorithm>
#include <cstdlib>

#include "../mapping.h"
#include "api.h"
#include "plan.h"
#include "release.h"
#include "webgpu.h"

namespace nng::tfl {
namespace {

// Room for an output whose size is known only after the run. TFLite refuses to overrun it.
constexpr std::size_t kLateOutputBytes = std::size_t{512} << 20;
constexpr std::size_t kXnnpackOverread = 128;

void check(LiteRtStatus status, const std::string& action, const std::string& detail = "") {
  if (status == kLiteRtStatusOk) return;
  throw Error("LiteRT could not " + action +
              (detail.empty() ? " (status " + std::to_string(status) + ")" : ": " + detail));
}

// LiteRT's element types have the numbers of the classic API's TfLiteType.
LiteRtElementType element_type(nng_dtype dtype) {
  static const std::map<nng_dtype, int> numbers{
      {NNG_FLOAT32, 1}, {NNG_INT32, 2},   {NNG_UINT8, 3},    {NNG_INT64, 4},    {NNG_BOOL, 6},
      {NNG_INT16, 7},   {NNG_INT8, 9},    {NNG_FLOAT16, 10}, {NNG_FLOAT64, 11}, {NNG_UINT64, 13},
      {NNG_UINT32, 16}, {NNG_UINT16, 17}, {NNG_BFLOAT16, 19}};
  return static_cast<LiteRtElementType>(numbers.at(dtype));
}

std::vector<std::int64_t> shape_of(const LiteRtLayout& layout) {
  return {layout.dimensions, layout.dimensions + layout.rank};
}

// Tensors in memory of our own, which LiteRT reads and writes in place.
struct Buffers {
  std::vector<Mapping> memory;
  std::vector<Owned<LiteRtTensorBufferT, LiteRtDestroyTensorBuffer>> owned;
  std::vector<LiteRtTensorBuffer> handles;

  void add(const TensorInfo& info, std::size_t bytes) {
    LiteRtRankedTensorType type{};
    type.element_type = element_type(info.dtype);
    for (const std::int64_t size : info.shape) {
      type.layout.dimensions[type.layout.rank++] = static_cast<std::int32_t>(size);
    }
    const Mapping& mapping = memory.emplace_back(bytes + kXnnpackOverread);
    LiteRtTensorBuffer buffer = nullptr;
    check(LiteRtCreateTensorBufferFromHostMemory(&type, mapping.data(), mapping.size(), nullptr,
                                                 &buffer),
          "make a buffer for " + info.name);
    owned.emplace_back(buffer);
    handles.push_back(buffer);
  }
};

std::string cpu_options(const EngineRequest& request) {
  const std::string mode =
      request.kernels == Kernels::kXnnpack ? "delegate" : kernels_name(request.kernels);
  std::string toml =
      "num_threads = " + std::to_string(request.threads) + "\nkernel_mode = \"" + mode + "\"\n";
  // Flag 4 forces fp16. Flags 1 and 2 must stay set, or 8-bit operators would leave XNNPACK.
  if (request.fp16) toml += "flags = 7\n";
  return toml;
}

void add_options(LiteRtOptions options, const char* id, const std::string& toml) {
  LiteRtOpaqueOptions entry = nullptr;
  check(LiteRtCreateOpaqueOptions(id, strdup(toml.c_str()), std::free, &entry), "make its options");
  check(LiteRtAddOpaqueOptions(options, entry), "take its options");
}

void require_low_ranks(const std::vector<TensorInfo>& tensors) {
  for (const TensorInfo& tensor : tensors) {
    if (tensor.shape.size() <= LITERT_TENSOR_MAX_RANK) continue;
    throw Error(tensor.name + " has more than the 8 dimensions that LiteRT takes");
  }
}

// LiteRT reads a model twice. Its own reader refuses variables and intermediates, as fused LSTMs
// have them, but on the CPU nothing runs from what it read: the interpreter reads the same bytes
// again. So the first is shown zeros there. The model's mapping is private and writable.
class HiddenMarks {
 public:
  explicit HiddenMarks(const std::vector<std::span<const std::uint8_t>>& marks) {
    for (const auto mark : marks) {
      for (const std::uint8_t& byte : mark) kept_.emplace(const_cast<std::uint8_t*>(&byte), byte);
    }
    for (const auto& [place, byte] : kept_) *place = 0;
  }
  HiddenMarks(const HiddenMarks&) = delete;
  HiddenMarks& operator=(const HiddenMarks&) = delete;
  ~HiddenMarks() {
    for (const auto& [place, byte] : kept_) *place = byte;
  }

 private:
  std::map<std::uint8_t*, std::uint8_t> kept_;
};

class LiteRtEngine : public Engine {
 public:
  explicit LiteRtEngine(EngineRequest request) : request_(std::move(request)) {
    require_low_ranks(request_.outputs);
    if (request_.on_gpu != nullptr) gpu_.emplace(*request_.on_gpu);
    create_environment();
    create_model();
    if (gpu_) {
      read_plan_into(gpu_->use, environment_.get());
      gpu_->load([this] { compile(); });
    } else {
      compile();
    }
  }

  [[nodiscard]] const GpuUse* gpu_use() const override { return gpu_ ? &gpu_->use : nullptr; }

  [[nodiscard]] Xnnpack xnnpack() const override {
    if (request_.kernels != Kernels::kXnnpack) return Xnnpack::kOff;
    bool all = false;
    check(LiteRtCompiledModelIsFullyAccelerated(compiled_.get(), &all), "say what XNNPACK runs");
    return all ? Xnnpack::kWhole : Xnnpack::kNotWhole;
  }

  void allocate(const std::vector<TensorInfo>& inputs) override {
    require_low_ranks(inputs);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const TensorInfo& info = inputs[i];
      const std::vector<int> sizes(info.shape.begin(), info.shape.end());
      // For a GPU the model has these shapes already.
      if (!sizes.empty() && !gpu_) {
        explain(
            LiteRtCompiledModelResizeInputTensor(compiled_.get(), 0, i, sizes.data(), sizes.size()),
            "give " + info.name + " this shape");
      }
      inputs_.add(info, info.byte_size());
    }
    layouts_.resize(request_.outputs.size());
    read_layouts(true);
    for (std::size_t i = 0; i < layouts_.size(); ++i) {
      TensorInfo info = request_.outputs[i];
      info.shape = shape_of(layouts_[i]);
      const std::size_t bytes =
          std::max(info.byte_size(), request_.late_shapes ? kLateOutputBytes : 0);
      info.shape = {1};  // LiteRT ignores an output buffer's shape, but refuses a size of 0.
      outputs_.add(info, bytes);
    }
  }

  void* input(std::size_t index) override { return inputs_.memory.at(index).data(); }

  std::vector<Event> run() override {
    if (profiler_ != nullptr) check(LiteRtStartProfiler(profiler_), "start its profiler");
    if (gpu_) {
      gpu_->watch([this] { invoke(); });
    } else {
      invoke();
    }
    read_layouts(false);
    return profiler_ != nullptr ? events() : std::vector<Event>{};
  }

  OutputView output(std::size_t index) override {
    return {shape_of(layouts_.at(index)), outputs_.memory[index].data()};
  }

 private:
  // With buffers in the host's memory, a GPU's uploads, waiting and downloads are part of this.
  void invoke() {
    explain(
        LiteRtRunCompiledModel(compiled_.get(), 0, inputs_.handles.size(), inputs_.handles.data(),
                               outputs_.handles.size(), outputs_.handles.data()),
        "run the model");
  }

  [[nodiscard]] int accelerators() const {
    return kLiteRtHwAcceleratorCpu | (gpu_ ? kLiteRtHwAcceleratorGpu : 0);
  }

  void create_environment() {
    constexpr int kLogErrorsOnly = 3;
    std::vector<LiteRtEnvOption> options(2);
    options[0].tag = kLiteRtEnvOptionTagAutoRegisterAccelerators;
    options[0].value.int_value = accelerators();
    options[1].tag = kLiteRtEnvOptionTagMinLoggerSeverity;
    options[1].value.int_value = kLogErrorsOnly;
    for (LiteRtEnvOption& option : options) option.value.type = kLiteRtAnyTypeInt;
    const std::string folder = gpu_ ? accelerator_folder() : "";
    if (gpu_) {
      LiteRtEnvOption& place = options.emplace_back();
      place.tag = kLiteRtEnvOptionTagRuntimeLibraryDir;
      place.value.type = kLiteRtAnyTypeString;
      place.value.str_value = folder.c_str();
    }
    LiteRtEnvironment environment = nullptr;
    check(LiteRtCreateEnvironment(static_cast<int>(options.size()), options.data(), &environment),
          "start");
    environment_.reset(environment);
  }

  void create_model() {
    const HiddenMarks hidden(request_.state_marks);
    LiteRtModel model = nullptr;
    const LiteRtStatus status = LiteRtCreateModelFromBuffer(
        environment_.get(), request_.model.data(), request_.model.size(), &model);
    check(status, "read the model",
          status == kLiteRtStatusErrorUnsupported
              ? "it has a type of tensor that LiteRT lacks; convert it with builtin operators only"
              : "it is damaged; copy or convert it again");
    model_.reset(model);
  }

  void compile() {
    LiteRtOptions options = nullptr;
    check(LiteRtCreateOptions(&options), "make its options");
    options_.reset(options);
    check(LiteRtSetOptionsHardwareAccelerators(options, accelerators()), "use the device");
    if (gpu_) add_options(options, "gpu_options", gpu_->options());
    // Parts of LiteRT look for these options under different ids, and silently keep their defaults
    // if they find none.
    for (const char* id : {"xnnpack", "cpu_delegate", "cpu_options"}) {
      add_options(options, id, cpu_options(request_));
    }
    // Mode 2 keeps error messages for `explain`.
    add_options(options, "runtime_options_string",
                std::string("error_reporter_mode = 2\n") +
                    (request_.profile ? "enable_profiling = true\n" : ""));
    LiteRtCompiledModel compiled = nullptr;
    check(LiteRtCreateCompiledModel(environment_.get(), model_.get(), options, &compiled),
          "compile the model");
    compiled_.reset(compiled);
    if (request_.profile) check(LiteRtCompiledModelGetProfiler(compiled, &profiler_), "profile");
  }

  // Like `check`, with the interpreter's own words.
  void explain(LiteRtStatus status, std::string_view action) const {
    if (status == kLiteRtStatusOk) return;
    char* messages = nullptr;
    LiteRtCompiledModelGetErrorMessages(compiled_.get(), &messages);
    const Owned<char, std::free> owned(messages);
    check(status, std::string(action), one_line(messages != nullptr ? messages : ""));
  }

  void read_layouts(bool allocate) {
    explain(LiteRtGetCompiledModelOutputTensorLayouts(compiled_.get(), 0, layouts_.size(),
                                                      layouts_.data(), allocate),
            "allocate the tensors");
  }

  [[nodiscard]] std::vector<Event> events() const {
    int count = 0;
    check(LiteRtGetNumProfilerEvents(profiler_, &count), "count its profile's events");
    std::vector<ProfiledEventData> all(count);
    check(LiteRtGetProfilerEvents(profiler_, count, all.data()), "give its profile");
    const auto ns = [](std::uint64_t us) { return static_cast<std::int64_t>(us) * 1000; };
    std::vector<Event> found;
    for (const ProfiledEventData& event : all) {
      // What other subgraphs take is part of the operator that called them.
      if (event.event_metadata2 != 0) continue;
      if (event.event_type == OPERATOR_INVOKE_EVENT) {
        found.push_back({event.tag, static_cast<std::int64_t>(event.event_metadata1),
                         ns(event.start_timestamp_us), ns(event.elapsed_time_us)});
      } else if (event.event_type == DELEGATE_PROFILED_OPERATOR_INVOKE_EVENT) {
        found.push_back({event.tag, -1, -1, ns(event.elapsed_time_us)});
      }
    }
    return found;
  }

  EngineRequest request_;
  std::optional<WebGpu> gpu_;
  Owned<LiteRtEnvironmentT, LiteRtDestroyEnvironment> environment_;
  Owned<LiteRtModelT, LiteRtDestroyModel> model_;
  Owned<LiteRtOptionsT, LiteRtDestroyOptions> options_;
  Buffers inputs_;
  Buffers outputs_;
  Owned<LiteRtCompiledModelT, LiteRtDestroyCompiledModel> compiled_;
  LiteRtProfiler profiler_ = nullptr;  // Belongs to `compiled_`.
  std::vector<LiteRtLayout> layouts_;
};

}  // namespace

const bool kEngineBindsOutputs = true;

const Option kKernelsOption{
    "kernels", "xnnpack", "xnnpack|builtin|reference",
    "XNNPACK where it can, as apps run; TFLite's own slower kernels; or its plain reference ones"};

void report_runtime(const Host& host) {
  require_declared_release();
  host.runtime("LiteRT", NNGAUGE_TFLITE_VERSION);
}

std::unique_ptr<Engine> make_engine(const EngineRequest& request) {
  require_declared_release();
  return std::make_unique<LiteRtEngine>(request);
}

}  // namespace nng::tfl
