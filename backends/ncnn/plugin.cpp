#include "nngauge/plugin.hpp"

#include <net.h>

#include <span>

#include "files.h"
#include "focus.h"
#include "mats.h"
#include "settings.h"
#include "vulkan.h"

namespace ncnn_backend {
namespace {

enum class Form : std::uint8_t { kPlain = 0, kAsComputed = 1 };  // Extractor::extract's `type`.

class Session {
 public:
  static void probe(const nng::Host& host) {
    report_options(host);
    // Its makers' builds have OpenMP, so times on several threads may differ from theirs.
    host.runtime("ncnn", NCNN_SIMPLEOMP != 0 ? NCNN_VERSION_STRING " (simple thread pool)"
                                             : NCNN_VERSION_STRING);
    host.device("cpu", "CPU");
  }

  static void list_adapters(const nng::Host& host) { ncnn_backend::list_adapters(host); }

  static void advise(const nng::Host& host, const nng::LoadRequest& request) {
    ncnn_backend::advise(host, request);
  }

  static void describe(const nng::Host& host, const std::string& path) {
    const Param param = read_param(path);
    for (const int blob : param.inputs) host.input(declared(param, blob));
    for (const int blob : param.outputs) host.output(declared(param, blob));
    for (const Layer& layer : param.layers) {
      host.operator_type(layer.type);
      if (layer.type == kFocusLayer)
        host.note(layer.type + " is a custom layer; nngauge runs its own, on one thread");
    }
    for (const int blob : param.inputs) {
      if (!states_channels_first(param, blob)) continue;
      host.note("the Input line of '" + param.blobs[blob].name +
                "' has the channels first, as early converters wrote it, and is read so");
    }
    if (const auto bin = find_bin(path)) host.companion_file(*bin);
    // The .bin cannot be checked if a layer is missing, since only a layer knows how many bytes are
    // its own. `load` refuses such a model.
    if (const auto cause = missing_layer(param)) {
      host.note(*cause);
    } else {
      host.weights(stored_weights(param, path));
    }
  }

  Session(const nng::Host& host, const nng::LoadRequest& request)
      : host_(host), request_(request), param_(read_param(request.path)) {
    net_.opt = options_for(request);
    if (request.device == "gpu") {
      gpu_ = open_gpu(host, request);
      gpu_->load(net_, param_, [this] { infer_on_zeros(); });
    } else {
      load(net_, param_, request.path);
      report_effects(host, net_.opt, param_);
    }
    // As in ncnn's own pools, any free block that is large enough may be reused.
    blob_pool_.set_size_compare_ratio(0);
    workspace_pool_.set_size_compare_ratio(0);
    if (gpu_ && request.observe == NNG_OBSERVE_OPERATORS) {
      host.note(
          "on a GPU each layer is sent and awaited by itself, so its time includes that wait, and "
          "any upload or download of its inputs");
    }
  }

  std::size_t init_tensors() {
    shapes_ = mat_shapes(param_, request_.inputs, batch_axis_for(request_));
    const char* batch_axis = "keep";
    for (const MatShape& shape : shapes_) {
      inputs_.push_back(make_mat(shape));
      if (shape.batch.axis) batch_axis = shape.batch.axis == 1U ? "second" : "drop";
    }
    filled_from_.resize(inputs_.size());
    host_.effect("batch_axis", batch_axis);
    for (const int blob : param_.outputs) outputs_.push_back({blob, declared(param_, blob)});
    return outputs_.size();
  }

  void set_input(std::size_t index, const void* data, std::size_t bytes) {
    // ncnn reads an input Mat in place, so an app that keeps one copies nothing for each inference.
    if (filled_from_.at(index) != data) fill(inputs_[index], shapes_[index], data, bytes);
    filled_from_[index] = data;
  }

  void run() {
    if (gpu_) return gpu_->run([this] { infer(); });
    infer();
  }

  nng_tensor get_output(std::size_t index) { return view(outputs_.at(index)); }

 private:
  struct Tensor {
    int blob;
    nng::TensorInfo info;
    ncnn::Mat mat;
    std::vector<std::byte> unpadded;
  };

  // Whether the real inputs suit the model is for their own run to show.
  void infer_on_zeros() const {
    const std::vector<MatShape> shapes =
        mat_shapes(param_, request_.inputs, batch_axis_for(request_));
    ncnn::Extractor extractor = net_.create_extractor();
    for (std::size_t i = 0; i < shapes.size(); ++i)
      extractor.input(param_.inputs[i], make_mat(shapes[i]));
    for (const int blob : param_.outputs) {
      if (ncnn::Mat output; extractor.extract(blob, output) != 0) return;
    }
  }

  // On a GPU, extracting a Mat uploads, computes, waits and downloads.
  void infer() {
    for (Tensor& output : outputs_) output.mat.release();
    // An extractor keeps what it has computed, so each inference needs a new one.
    ncnn::Extractor extractor = net_.create_extractor();
    extractor.set_blob_allocator(&blob_pool_);
    extractor.set_workspace_allocator(&workspace_pool_);
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      if (extractor.input(param_.inputs[i], inputs_[i]) != 0)
        throw nng::Error("ncnn refused an input");
    }
    if (request_.observe != NNG_OBSERVE_NOTHING) step_through(extractor);
    for (std::size_t i = 0; i < outputs_.size(); ++i) {
      outputs_[i].mat = extract(extractor, param_.outputs[i], Form::kPlain);
    }
    ++runs_;
  }

  nng_tensor view(Tensor& tensor) const {
    const auto batch_axis = batch_axis_of(param_, tensor.blob, tensor.mat.dims, shapes_);
    take_shape(tensor.info, tensor.mat, batch_axis);
    // When ncnn computes in 16 bits, it converts every extracted blob to float32, even one that a
    // Cast layer made.
    if (tensor.mat.elemsize != 2 && tensor.info.dtype != NNG_INT32) tensor.info.dtype = NNG_FLOAT32;
    if (tensor.mat.elemsize == 2 && tensor.info.dtype != NNG_BFLOAT16)
      tensor.info.dtype = NNG_FLOAT16;
    return tensor.info.view(dense_values(tensor.mat, batch_axis, tensor.unpadded));
  }

  ncnn::Mat extract(ncnn::Extractor& extractor, int blob, Form form) const {
    ncnn::Mat mat;
    const int code = extractor.extract(blob, mat, static_cast<int>(form));
    if (code != 0) {
      throw nng::Error("ncnn failed with code " + std::to_string(code) + " on the way to '" +
                       param_.blobs[blob].name + "'; check that --shape suits the model");
    }
    return mat;
  }

  // In the file's order each extraction runs exactly one layer. No Mat is held beyond its step,
  // or the next layer would copy it instead of working in place.
  void step_through(ncnn::Extractor& extractor) {
    for (const Layer& layer : param_.layers) {
      if (layer.type == "Input" || layer.tops.empty()) continue;
      if (request_.observe == NNG_OBSERVE_OPERATORS) {
        report_time(extractor, layer);
      } else {
        report_tensors(extractor, layer);
      }
    }
  }

  void report_time(ncnn::Extractor& extractor, const Layer& layer) const {
    const bool on_gpu =
        gpu_ && net_.layers().at(param_.blobs[layer.tops.front()].writer)->support_vulkan;
    const auto compute = [&](int blob) {
      return on_gpu ? gpu_->compute(extractor, blob) : extract(extractor, blob, Form::kAsComputed);
    };
    const std::int64_t start_ns = host_.now_ns();
    compute(layer.tops.front());
    const std::int64_t duration_ns = host_.now_ns() - start_ns;

    std::vector<nng::TensorInfo> infos(layer.tops.size());
    std::vector<nng_tensor> shapes(infos.size());
    for (std::size_t i = 0; i < infos.size(); ++i) {
      infos[i].name = param_.blobs[layer.tops[i]].name;
      const ncnn::Mat mat = compute(layer.tops[i]);
      take_shape(infos[i], mat, batch_axis_of(param_, layer.tops[i], mat.dims, shapes_));
      shapes[i] = infos[i].view();
    }
    host_.operator_time({.name = layer.name.c_str(),
                         .type = layer.type.c_str(),
                         .device = gpu_ && !on_gpu ? "cpu" : nullptr,
                         .run = runs_,
                         .start_ns = start_ns,
                         .duration_ns = duration_ns,
                         .output_count = shapes.size(),
                         .outputs = shapes.data()});
  }

  void report_tensors(ncnn::Extractor& extractor, const Layer& layer) const {
    for (const int blob : layer.tops) {
      const bool is_int8 = extract(extractor, blob, Form::kAsComputed).elembits() == 8;
      if (is_int8 && !int8_steps_) int8_steps_ = int8_steps(param_, request_.path);
      // Without its scale, an 8-bit blob's values would mislead.
      if (is_int8 && !int8_steps_->contains(blob)) continue;
      Tensor tensor{blob, declared(param_, blob), extract(extractor, blob, Form::kPlain)};
      nng_tensor shown = view(tensor);
      std::vector<float> values;
      if (is_int8) {
        const std::span steps(static_cast<const float*>(shown.data), shown.bytes / sizeof(float));
        values.reserve(steps.size());
        for (const float count : steps) values.push_back(count * int8_steps_->at(blob));
        shown.data = values.data();
      }
      host_.inner_tensor(layer.name, layer.type, shown);
    }
  }

  nng::Host host_;
  nng::LoadRequest request_;
  Param param_;
  // The pools must outlive the net and every Mat.
  ncnn::PoolAllocator blob_pool_;
  ncnn::PoolAllocator workspace_pool_;
  std::unique_ptr<Gpu> gpu_;  // Null on the CPU.
  ncnn::Net net_;
  std::vector<MatShape> shapes_;
  std::vector<ncnn::Mat> inputs_;
  std::vector<const void*> filled_from_;
  std::vector<Tensor> outputs_;
  std::int32_t runs_ = 0;
  mutable std::optional<std::map<int, float>> int8_steps_;  // Read when first needed.
};

}  // namespace
}  // namespace ncnn_backend

const nng_plugin* nng_plugin_entry() { return nng::make_plugin<ncnn_backend::Session>(); }
