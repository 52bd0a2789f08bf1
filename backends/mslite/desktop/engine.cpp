// MindSpore Lite through its C++ API.
#include "../engine.h"

#include <algorithm>

#include "converter.h"
#include "log.h"
#include "model_api.h"

namespace mslite {
namespace {

using mindspore::MSTensor;
using Tensors = std::vector<MSTensor>;

void read_form(const MSTensor& tensor, nng::TensorInfo& info) {
  info.dtype = dtype_of(static_cast<std::int32_t>(tensor.DataType()));
  info.shape = tensor.Shape();
  info.layout = layout_of(tensor.format(), info.shape.size());
}

Trace::Output traced(const MSTensor& tensor, bool with_data) {
  Trace::Output output;
  nng::TensorInfo& info = output.info;
  read_form(tensor, info);
  // The runtime computes a graph output into a second tensor, and copies it from there.
  constexpr std::string_view stand_in = "_duplicate";
  info.name = tensor.Name();
  if (info.name.ends_with(stand_in)) info.name.resize(info.name.size() - stand_in.size());
  if (!with_data || is_packed(tensor.format())) return output;

  const std::vector<mindspore::QuantParam> quantisation = tensor.QuantParams();
  if (nng::element_size(info.dtype) == 1 && !quantisation.empty()) {
    if (quantisation.size() > 1) return output;  // Its axis is not told.
    info.scales = {static_cast<float>(quantisation[0].scale)};
    info.zero_points = {quantisation[0].zero_point};
  }
  const auto* data = static_cast<const std::byte*>(tensor.Data().get());
  if (data != nullptr && tensor.DataSize() == info.byte_size()) {
    output.data.assign(data, data + info.byte_size());
  }
  return output;
}

class DesktopEngine final : public Engine {
 public:
  DesktopEngine(const std::string& path, const nng::LoadRequest& request) {
    const auto cpu = std::make_shared<mindspore::CPUDeviceInfo>();
    cpu->SetEnableFP16(request.fp16);
    const auto context = std::make_shared<mindspore::Context>();
    context->SetThreadNum(request.threads);
    context->SetThreadAffinity(0);  // No pinning, as with the other runtimes.
    context->MutableDeviceInfo().push_back(cpu);
    checked("load the model", [&] { return model_.Build(path, mindspore::kMindIR_Lite, context); });
    inputs_ = model_.GetInputs();
    outputs_ = model_.GetOutputs();
  }

  std::vector<nng::TensorInfo> inputs() override {
    std::vector<nng::TensorInfo> infos(inputs_.size());
    for (std::size_t i = 0; i < infos.size(); ++i) read_form(inputs_[i], infos[i]);
    return infos;
  }

  std::size_t output_count() override { return outputs_.size(); }

  void resize(const std::vector<nng::TensorInfo>& inputs) override {
    std::vector<std::vector<std::int64_t>> shapes;
    shapes.reserve(inputs.size());
    for (const nng::TensorInfo& input : inputs) shapes.push_back(input.shape);
    checked("apply the input shapes", [&] { return model_.Resize(inputs_, shapes); });
  }

  void* input_data(std::size_t index) override { return inputs_[index].MutableData(); }

  void predict(Trace* trace) override {
    mindspore::MSKernelCallBack before;
    mindspore::MSKernelCallBack after;
    if (trace != nullptr) {
      before = [trace](const Tensors&, const Tensors&, const mindspore::MSCallBackParam&) {
        trace->begin_kernel();
        return true;
      };
      after = [trace](const Tensors&, const Tensors& outputs,
                      const mindspore::MSCallBackParam& node) {
        Trace::Kernel& kernel = trace->end_kernel(node.node_name, node.node_type);
        for (const MSTensor& output : outputs) {
          kernel.outputs.push_back(traced(output, trace->with_data));
        }
        return true;
      };
    }
    // The runtime would treat tensors left in this list as output buffers that the caller supplies.
    outputs_.clear();
    checked("run the model", [&] { return model_.Predict(inputs_, &outputs_, before, after); });
  }

  const void* read_output(std::size_t index, nng::TensorInfo& info) override {
    const MSTensor& tensor = outputs_.at(index);
    read_form(tensor, info);
    return tensor.Data().get();
  }

 private:
  mindspore::Model model_;
  Tensors inputs_;
  Tensors outputs_;
};

}  // namespace

void probe_engine(const nng::Host& host) {
  const std::string version = mindspore::Version();  // "MindSpore Lite 2.0.0"
  host.runtime("MindSpore Lite", version.substr(version.rfind(' ') + 1));
  host.device("cpu", "CPU");
}

std::unique_ptr<Engine> build_engine(const nng::Host& host, const nng::LoadRequest& request,
                                     const ModelFile& file) {
  if (file.format == FileFormat::ms) return std::make_unique<DesktopEngine>(request.path, request);

  const std::string converted = request.work_dir + "/converted.ms";
  convert_to_ms(SourceFormat::mindir, request.path, converted);
  host.note(
      "The runtime reads only .ms files, so this MindIR model was converted while loading. "
      "LoadModel, Sum and the peak memory include the converter; for the runtime's own figures, "
      "run `nngauge-ms-convert MODEL.mindir MODEL.ms` and measure that file.");
  return std::make_unique<DesktopEngine>(converted, request);
}

}  // namespace mslite
