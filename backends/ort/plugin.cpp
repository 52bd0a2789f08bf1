// ONNX Runtime on its CPU execution provider.
#include "nngauge/plugin.hpp"

#include <deque>
#include <filesystem>
#include <set>

#include "exposed_model.h"
#include "flat_value.h"
#include "formats/mapped_file.h"
#include "messages.h"
#include "ort_file.h"
#include "profile_cost.h"
#include "settings.h"
#include "tensors.h"

namespace nng::ort {
namespace {

template <class Call>
auto with_plain_errors(const Call& call) {
  try {
    return call();
  } catch (const Ort::Exception& error) {
    throw Error(cause_of(error.what()));
  }
}

// ONNX Runtime shares one environment between all who hold it.
Ort::Env environment(OrtLoggingLevel level) {
  Ort::Env env(level, "nngauge");
  env.DisableTelemetryEvents();
  return env;
}

std::vector<TensorInfo> declared_outputs(const Ort::Session& session) {
  const Ort::AllocatorWithDefaultOptions allocator;
  std::vector<TensorInfo> outputs;
  std::set<std::string> listed;
  for (std::size_t i = 0; i < session.GetOutputCount(); ++i) {
    const std::string name = session.GetOutputNameAllocated(i, allocator).get();
    // A graph may list an output twice.
    if (listed.insert(name).second)
      outputs.push_back(declared(name.c_str(), session.GetOutputTypeInfo(i)));
  }
  return outputs;
}

void require_numbers(const char* role, const TensorInfo& info) {
  if (info.dtype != NNG_UNSUPPORTED) return;
  throw Error(std::string("the ") + role + " \"" + info.name +
              "\" is not a tensor of numbers or bools of 8 bits or more; convert the model with "
              "plain numbers there");
}

// The inputs or the outputs, in the arrays that Run takes.
struct Ports {
  std::vector<TensorInfo> infos;
  std::vector<const char*> names;
  std::vector<Ort::Value> values;

  void assign(std::vector<TensorInfo> tensors) {
    infos = std::move(tensors);
    for (const TensorInfo& info : infos) {
      names.push_back(info.name.c_str());
      values.emplace_back(nullptr);
    }
  }
  [[nodiscard]] bool has_float16() const {
    return std::any_of(infos.begin(), infos.end(),
                       [](const TensorInfo& info) { return info.dtype == NNG_FLOAT16; });
  }
};

class Session {
 public:
  static void probe(const Host& host) {
    report_options(host);
    const std::string version = OrtGetApiBase()->GetVersionString();
    if (OrtGetApiBase()->GetApi(ORT_API_VERSION) == nullptr) {
      throw Unavailable("the library is ONNX Runtime " + version +
                        ", older than the headers that nngauge was built with; build it again "
                        "with NNGAUGE_ORT_ROOT set to that version");
    }
    host.runtime("ONNX Runtime", version);
    host.device("cpu", "CPU");
  }

  static void advise(const Host& host, const LoadRequest& request) { ort::advise(host, request); }

  // Of an ONNX file this reports only inputs and outputs, since the core reads the rest itself.
  static void describe(const Host& host, const std::string& path) {
    if (is_ort_file(path)) describe_ort_file(host, path);
    with_plain_errors([&] {
      const Ort::Env env = environment(ORT_LOGGING_LEVEL_FATAL);
      Ort::SessionOptions options;
      options.SetIntraOpNumThreads(1);
      options.SetGraphOptimizationLevel(ORT_DISABLE_ALL);
      const Ort::Session session(env, path.c_str(), options);
      const Ort::AllocatorWithDefaultOptions allocator;
      for (std::size_t i = 0; i < session.GetInputCount(); ++i) {
        host.input(declared(session.GetInputNameAllocated(i, allocator).get(),
                            session.GetInputTypeInfo(i)));
      }
      for (const TensorInfo& output : declared_outputs(session)) host.output(output);
    });
  }

  Session(const Host& host, const LoadRequest& request)
      : host_(host),
        fp16_(request.fp16),
        threads_(request.threads),
        work_dir_(request.work_dir),
        observe_(request.observe),
        env_(environment(log_level(request))) {
    inputs_.assign(request.inputs);
    with_plain_errors([&] {
      Ort::SessionOptions options = session_options(host, request);
      if (observe_ == NNG_OBSERVE_TENSORS) {
        if (is_ort_file(request.path))
          throw Error("an .ort file shows no inner tensors; give the .onnx that it was made from");
        ExposedModel model = expose_node_outputs(request.path);
        add_linked_data(options, request.path, model.data_files);
        session_ = Ort::Session(env_, model.bytes.data(), model.bytes.size(), options);
        real_output_count_ = model.real_output_count;
        node_outputs_ = std::move(model.node_outputs);
      } else {
        session_ = Ort::Session(env_, request.path.c_str(), options);
        real_output_count_ = session_.GetOutputCount();
      }
    });
  }

  std::size_t init_tensors() {
    for (const TensorInfo& input : inputs_.infos) require_numbers("input", input);
    input_data_.resize(inputs_.infos.size());
    outputs_.assign(with_plain_errors([&] { return declared_outputs(session_); }));
    real_output_count_ -= session_.GetOutputCount() - outputs_.infos.size();
    // Which operators of a float16 model compute in float16 depends on the processor.
    host_.effect("precision", inputs_.has_float16() || outputs_.has_float16() ? "unknown" : "fp32");
    if (fp16_) {
      host_.note(
          "ONNX Runtime has no fp16 setting on the CPU: it keeps to the types in the model, so "
          "convert the model to try float16");
    }
    return real_output_count_;
  }

  // ONNX Runtime reads the host's own buffer.
  void set_input(std::size_t index, const void* data, std::size_t bytes) {
    Ort::Value& value = inputs_.values.at(index);
    if (value != nullptr && input_data_[index] == data) return;
    const TensorInfo& info = inputs_.infos[index];
    value = with_plain_errors([&] {
      return Ort::Value::CreateTensor(memory_, const_cast<void*>(data), bytes, info.shape.data(),
                                      info.shape.size(), element_type(info.dtype));
    });
    input_data_[index] = data;
  }

  void run() {
    // The outputs are freed and allocated again for each run, as their shapes may depend on the
    // data.
    for (Ort::Value& value : outputs_.values) value = Ort::Value(nullptr);
    with_plain_errors([&] {
      session_.Run(Ort::RunOptions(nullptr), inputs_.names.data(), inputs_.values.data(),
                   inputs_.values.size(), outputs_.names.data(), outputs_.values.data(),
                   outputs_.values.size());
    });
    ++runs_;
    if (observe_ == NNG_OBSERVE_TENSORS) report_inner_tensors();
  }

  nng_tensor get_output(std::size_t index) {
    TensorInfo& info = outputs_.infos.at(index);
    const nng_tensor tensor = view_of(outputs_.values[index], info);
    if (info.dtype != NNG_UNSUPPORTED) return tensor;
    const bool is_first = !flat_outputs_.contains(index);
    const FlatValue& flat = flat_outputs_[index] =
        with_plain_errors([&] { return flatten(outputs_.values[index]); });
    info.dtype = flat.dtype;
    info.shape = flat.shape;
    require_numbers("output", info);
    if (is_first) host_.note("output '" + info.name + "' " + flat.how);
    return info.view(flat.bytes.data());
  }

  void finish() {
    if (observe_ != NNG_OBSERVE_OPERATORS) return;
    const ProfilerCost cost =
        with_plain_errors([&] { return measure_profiler_cost(env_, threads_, work_dir_); });
    const Ort::AllocatorWithDefaultOptions allocator;
    const std::string path = session_.EndProfilingAllocated(allocator).get();
    if (const int recorded = report_profile(host_, path, cost); recorded < runs_) {
      host_.note("ONNX Runtime's profiler recorded only the first " + std::to_string(recorded) +
                 " of " + std::to_string(runs_) + " runs");
    }
  }

 private:
  // For a model in memory ONNX Runtime follows no link out of the folder, as a download cache has
  // them. The core has checked where they lead.
  void add_linked_data(Ort::SessionOptions& options, const std::filesystem::path& model,
                       const std::set<std::string>& files) {
    std::vector<std::string> names;
    std::vector<char*> starts;
    std::vector<std::size_t> sizes;
    const auto is_link = [&](const std::string& file) {
      return is_symlink(model.parent_path() / file);
    };
    if (std::none_of(files.begin(), files.end(), is_link)) return;
    for (const std::string& file : files) {
      const std::string_view bytes =
          data_.emplace_back((model.parent_path() / file).c_str()).bytes();
      names.push_back(file);
      starts.push_back(const_cast<char*>(bytes.data()));
      sizes.push_back(bytes.size());
    }
    options.AddExternalInitializersFromFilesInMemory(names, starts, sizes);
  }

  void report_inner_tensors() {
    std::map<std::string_view, std::size_t> index_of;
    for (std::size_t i = 0; i < outputs_.names.size(); ++i) index_of[outputs_.names[i]] = i;
    for (const NodeOutput& output : node_outputs_) {
      const std::size_t i = index_of.at(output.tensor);
      const nng_tensor tensor = view_of(outputs_.values[i], outputs_.infos[i]);
      if (tensor.dtype != NNG_UNSUPPORTED) host_.inner_tensor(output.node, output.type, tensor);
    }
  }

  Host host_;
  bool fp16_;
  int threads_;
  std::string work_dir_;
  nng_observe observe_;
  std::deque<formats::MappedFile> data_;  // It outlives the session.
  Ort::Env env_;
  Ort::Session session_{nullptr};
  Ort::MemoryInfo memory_ = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault);
  Ports inputs_;
  std::vector<const void*> input_data_;
  Ports outputs_;  // The model's own, then those that were added to see inside it.
  std::map<std::size_t, FlatValue> flat_outputs_;
  std::size_t real_output_count_ = 0;
  std::vector<NodeOutput> node_outputs_;
  int runs_ = 0;
};

}  // namespace
}  // namespace nng::ort

const nng_plugin* nng_plugin_entry() { return nng::make_plugin<nng::ort::Session>(); }
