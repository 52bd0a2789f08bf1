#include "model.h"

#include <algorithm>
#include <filesystem>

#include "schema.h"

namespace mnn_backend {
namespace {

using namespace schema;

nng::Error damaged(const std::string& what) {
  return nng::Error("the model is damaged: " + what + "; copy or convert it again");
}

nng_dtype declared_dtype(int type) {
  switch (type) {
    case 1:
    case 2: return NNG_FLOAT32;  // MNN narrows float64.
    case 3:
    case 9:
    case 10:
    case 13: return NNG_INT32;  // And holds int64 and bool as int32.
    case 4:
    case 12: return NNG_UINT8;
    case 6:
    case 11: return NNG_INT8;
    case 5:
    case 15: return NNG_INT16;
    case 16:
    case 17: return NNG_UINT16;
    case 14: return NNG_BFLOAT16;
    default: return NNG_UNSUPPORTED;
  }
}

// The type of the items does not matter for this.
bool has_items(const FlatTable& table, int field) { return !table.numbers<char>(field).empty(); }

class Reader {
 public:
  explicit Reader(const FlatTable& net) : net_(net), names_(net.texts(kNetTensorNames)) {
    unread_.resize(names_.size());
  }

  Model read(const std::string& path) {
    for (const FlatTable& op : net_.tables(kNetOperators)) {
      read_connections(op);
      read_content(op);
    }
    for (const FlatTable& graph : net_.tables(kNetSubgraphs)) {
      for (const FlatTable& op : graph.tables(kSubgraphOperators)) read_content(op);
      model_.needs_module = true;
    }
    find_outputs();
    for (const std::string& output : model_.outputs) model_.unused_inputs.erase(output);
    read_int8_ends();
    if (external_bytes_ > 0) find_weight_file(path + ".weight");
    return std::move(model_);
  }

 private:
  [[nodiscard]] std::size_t checked(int index) const {
    if (index < 0 || static_cast<std::size_t>(index) >= names_.size()) {
      throw damaged("an operator names a tensor that it does not have");
    }
    return static_cast<std::size_t>(index);
  }

  void read_connections(const FlatTable& op) {
    ++model_.operator_counts[op.scalar<int>(kOpType)];
    for (const int index : op.numbers<int>(kOpInputs)) {
      if (index == -1) continue;  // An input that was left out.
      unread_[checked(index)] = false;
      model_.unused_inputs.erase(std::string(names_[index]));
    }
    if (sizes_by_values(type_of(op))) model_.needs_module = true;
    const bool input = is_input(op);
    std::vector<std::string> outputs;
    for (const int index : op.numbers<int>(kOpOutputs)) {
      unread_[checked(index)] = !input;
      outputs.emplace_back(names_[index]);
    }
    if (input) read_input(op.table(kOpParameter), outputs);
    model_.tensor_names[std::string(op.text(kOpName))] = std::move(outputs);
  }

  void read_input(const FlatTable& input, const std::vector<std::string>& names) {
    if (!input.exists() || names.size() != 1) throw damaged("an input has no description");
    nng::TensorInfo info{names.front(), declared_dtype(input.scalar(kInputType, kTypeFloat))};
    for (const int size : input.numbers<int>(kInputShape))
      info.shape.push_back(size > 0 ? size : -1);
    if (info.shape.size() > kMaxRank) throw damaged("an input has more axes than MNN allows");
    const Order order{input.scalar(kInputFormat, static_cast<std::uint8_t>(Order::kPacked))};
    info.layout = layout_of(info.shape.size(), order == Order::kNhwc);
    model_.input_orders.push_back(order);
    model_.unused_inputs.insert(info.name);
    model_.inputs.push_back(std::move(info));
  }

  void read_int8_ends() {
    std::set<std::string> inputs;
    for (const nng::TensorInfo& input : model_.inputs) {
      if (input.dtype == NNG_INT8 || input.dtype == NNG_UINT8) inputs.insert(input.name);
    }
    model_.int8_ends = find_int8_ends(net_, inputs);
    // MNN checks no types, so the convolution would read past the end of the tensor.
    if (model_.int8_ends.feeds_float_convolution) {
      model_.obstacle =
          "an int8 input feeds a convolution that takes floats; give the source "
          "model float inputs and convert it again";
    }
  }

  void read_content(const FlatTable& op) {
    const FlatTable parameter = op.table(kOpParameter);
    if (!parameter.exists()) return;
    switch (parameter_kind(op)) {
      case Parameter::kConvolution:
        if (!only_gathers_windows(type_of(op))) read_convolution(op, parameter);
        break;
      case Parameter::kConvolution3d: note_external(parameter, kConv3dExternal); break;
      case Parameter::kTfQuantisedConvolution: model_.weights.add(NNG_QUANTISED); break;
      case Parameter::kScale: note_external(parameter, kScaleExternal); break;
      case Parameter::kLayerNorm: note_external(parameter, kLayerNormExternal); break;
      case Parameter::kBlob:
        note_external(parameter, kBlobExternal);
        if (const int type = parameter.scalar(kBlobType, kTypeFloat);
            type == kTypeFloat || type == kTypeHalf)
          model_.weights.add(type == kTypeHalf ? NNG_FP16 : NNG_FP32,
                             parameter.numbers<int>(kBlobShape));
        break;
      case Parameter::kExtra:
        if (type_of(op) != OpType::kExtra) break;  // Other operators keep settings in one.
        model_.obstacle = "MNN has no operator '" + std::string(parameter.text(kExtraType)) +
                          "' ('" + std::string(op.text(kOpName)) +
                          "'); replace it and convert the model again";
        break;
      default: break;
    }
  }

  void read_convolution(const FlatTable& op, const FlatTable& convolution) {
    const FlatTable compressed = convolution.table(kConvCompressed);
    const bool int8 = has_items(convolution.table(kConvSymmetric), kInt8Weights);
    const bool sparse = has_items(compressed, kCompressedIndex);
    const bool external = note_external(convolution, kConvExternal);
    const bool packed = has_items(compressed, kCompressedData) || (external && compressed.exists());
    nng_precision stored = int8 ? NNG_QUANTISED : NNG_FP32;
    if (packed && !sparse && !int8)
      stored =
          compressed.scalar<int>(kCompressedType) == kCompressedToHalf ? NNG_FP16 : NNG_QUANTISED;
    const bool computed = op.numbers<int>(kOpInputs).size() > 1;
    if (type_of(op) == OpType::kConvolution && stored == NNG_QUANTISED && !int8)
      model_.expands_weights = true;
    if (!computed || stored != NNG_FP32) model_.weights.add(stored, kernel_shape(convolution));
    if (int8 || sparse || external || packed || computed) return;
    if (has_items(convolution, kConvWeights)) return;
    throw nng::Error("convolution '" + std::string(op.text(kOpName)) +
                     "' has no weights, like the models of MNN's own benchmark; convert the "
                     "model again without --benchmarkModel");
  }

  // Old files leave the number of input channels at 0.
  static std::vector<std::int64_t> kernel_shape(const FlatTable& convolution) {
    const FlatTable common = convolution.table(kConvCommon);
    const auto size = [&](int field) { return std::max(1, common.scalar(field, 1)); };
    return {size(kOutputs), std::max(1, size(kInputs) / size(kGroups)), size(kKernelY),
            size(kKernelX)};
  }

  // The field holds an offset into the weight file, then the size of each array there.
  bool note_external(const FlatTable& table, int field) {
    const formats::Int64List extent = table.int64s(field);
    std::uintmax_t end = 0;
    for (std::size_t i = 0; i < extent.size(); ++i) end += static_cast<std::uintmax_t>(extent[i]);
    external_bytes_ = std::max(external_bytes_, end);
    return extent.size() > 1;
  }

  void find_weight_file(const std::filesystem::path& path) {
    const std::string name = "'" + path.filename().string() + "'";
    if (!is_regular_file(path)) {
      throw nng::Error("the weights are missing: put " + name + " beside the model");
    }
    if (file_size(path) < external_bytes_) {
      throw nng::Error(name + " is too short: it is truncated or belongs to another model");
    }
    model_.weight_file = path.string();
  }

  // As in MNN, the outputs are those that the model lists, or else all tensors that nothing reads.
  void find_outputs() {
    for (const std::string_view listed : net_.texts(kNetOutputNames)) {
      if (std::find(names_.begin(), names_.end(), listed) == names_.end()) continue;
      model_.outputs.emplace_back(listed);
    }
    if (!model_.outputs.empty()) return;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (unread_[i]) model_.outputs.emplace_back(names_[i]);
    }
    if (model_.outputs.empty()) throw damaged("it has no output");
  }

  FlatTable net_;
  std::vector<std::string_view> names_;
  std::vector<bool> unread_;

  std::uintmax_t external_bytes_ = 0;
  Model model_;
};

}  // namespace

nng_layout layout_of(std::size_t rank, bool channels_last) {
  if (rank < 4) return NNG_LAYOUT_UNKNOWN;
  return channels_last ? NNG_NHWC : NNG_NCHW;
}

Model read_model(const void* bytes, std::size_t size, const std::string& path) {
  try {
    formats::FlatFile file(bytes, size);
    return Reader(file.root()).read(path);
  } catch (const formats::Damage& damage) {
    throw nng::Error(std::string(damage.what()) + "; copy or convert the model again");
  }
}

}  // namespace mnn_backend
