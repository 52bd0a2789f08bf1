#include "model.h"

#include <flatbuffers/flatbuffers.h>

#include <algorithm>
#include <filesystem>

namespace mnn_backend {
namespace {

using flatbuffers::String;
using flatbuffers::Table;

// Field numbers and constants of MNN's schema.
constexpr int kNetOperators = 3, kNetOutputNames = 4, kNetTensorNames = 7, kNetSubgraphs = 10;
constexpr int kOpInputs = 0, kOpParameterKind = 1, kOpParameter = 2, kOpName = 3, kOpOutputs = 4;
constexpr int kOpType = 5, kSubgraphOperators = 4, kExtraType = 0;
constexpr int kInputShape = 0, kInputType = 1, kInputFormat = 2;
constexpr int kConvWeights = 1, kConvCompressed = 3, kConvInt8 = 4, kConvExternal = 6;
constexpr int kCompressedData = 0, kCompressedType = 2, kCompressedIndex = 13, kInt8Weights = 0;
constexpr int kBlobType = 2, kBlobExternal = 9, kScaleExternal = 3, kLayerNormExternal = 5;
constexpr int kFormatNhwc = 1, kFormatPacked = 2, kTypeFloat = 1, kTypeHalf = 19;
constexpr int kCompressedToHalf = 3;

enum class Parameter : std::uint8_t {
  kBlob = 7,
  kConvolution = 9,
  kInput = 21,
  kScale = 58,
  kTfQuantisedConvolution = 67,
  kExtra = 78,
  kLayerNorm = 88
};

flatbuffers::voffset_t slot(int field) { return static_cast<flatbuffers::voffset_t>(4 + 2 * field); }

template <class T>
T number(const Table& table, int field, T fallback = 0) {
  return table.GetField<T>(slot(field), fallback);
}

const Table* child(const Table& table, int field) {
  return table.GetPointer<const Table*>(slot(field));
}

std::string text(const Table& table, int field) {
  return flatbuffers::GetString(table.GetPointer<const String*>(slot(field)));
}

template <class T>
auto list(const Table& table, int field) {
  using Vector = flatbuffers::Vector<T>;
  std::vector<typename Vector::return_type> items;
  if (const auto* stored = table.GetPointer<const Vector*>(slot(field))) {
    for (flatbuffers::uoffset_t i = 0; i < stored->size(); ++i) items.push_back(stored->Get(i));
  }
  return items;
}

auto tables(const Table& table, int field) { return list<flatbuffers::Offset<Table>>(table, field); }

bool has_items(const Table* table, int field) {
  return table != nullptr &&
         flatbuffers::VectorLength(table->GetPointer<const flatbuffers::Vector<char>*>(slot(field))) > 0;
}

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

class Reader {
 public:
  explicit Reader(const Table& net) : net_(net) {
    for (const String* name : list<flatbuffers::Offset<String>>(net, kNetTensorNames)) {
      names_.push_back(name->str());
    }
    unread_.resize(names_.size());
  }

  Model read(const std::string& path) {
    for (const Table* op : tables(net_, kNetOperators)) {
      read_connections(*op);
      read_content(*op);
    }
    for (const Table* graph : tables(net_, kNetSubgraphs)) {
      for (const Table* op : tables(*graph, kSubgraphOperators)) read_content(*op);
      model_.obstacle = "the model has branches or loops, which MNN's Session API cannot run";
    }
    find_outputs();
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

  void read_connections(const Table& op) {
    ++model_.operator_counts[number<int>(op, kOpType)];
    for (const int index : list<int>(op, kOpInputs)) {
      if (index != -1) unread_[checked(index)] = false;  // -1 is an input that was left out.
    }
    const bool input = Parameter{number<std::uint8_t>(op, kOpParameterKind)} == Parameter::kInput;
    std::vector<std::string> outputs;
    for (const int index : list<int>(op, kOpOutputs)) {
      unread_[checked(index)] = !input;
      outputs.push_back(names_[index]);
    }
    if (input) read_input(child(op, kOpParameter), outputs);
    model_.tensor_names[text(op, kOpName)] = std::move(outputs);
  }

  void read_input(const Table* input, const std::vector<std::string>& names) {
    if (input == nullptr || names.size() != 1) throw damaged("an input has no description");
    nng::TensorInfo info{names.front(), declared_dtype(number(*input, kInputType, kTypeFloat))};
    for (const int size : list<int>(*input, kInputShape)) info.shape.push_back(size > 0 ? size : -1);
    if (info.shape.size() > kMaxRank) throw damaged("an input has more axes than MNN allows");
    const bool nhwc = number<std::int8_t>(*input, kInputFormat, kFormatPacked) == kFormatNhwc;
    info.layout = layout_of(info.shape.size(), nhwc);
    model_.inputs.push_back(std::move(info));
  }

  void read_content(const Table& op) {
    const Table* parameter = child(op, kOpParameter);
    if (parameter == nullptr) return;
    switch (Parameter{number<std::uint8_t>(op, kOpParameterKind)}) {
      case Parameter::kConvolution: read_convolution(op, *parameter); break;
      case Parameter::kTfQuantisedConvolution: stored_as(NNG_QUANTISED); break;
      case Parameter::kScale: note_external(*parameter, kScaleExternal); break;
      case Parameter::kLayerNorm: note_external(*parameter, kLayerNormExternal); break;
      case Parameter::kBlob:
        note_external(*parameter, kBlobExternal);
        if (number(*parameter, kBlobType, kTypeFloat) == kTypeHalf) stored_as(NNG_FP16);
        break;
      case Parameter::kExtra:
        model_.obstacle = "MNN has no operator '" + text(*parameter, kExtraType) + "' ('" +
                          text(op, kOpName) + "'); replace it and convert the model again";
        break;
      default: break;
    }
  }

  void read_convolution(const Table& op, const Table& convolution) {
    const Table* compressed = child(convolution, kConvCompressed);
    const bool int8 = has_items(child(convolution, kConvInt8), kInt8Weights);
    const bool sparse = has_items(compressed, kCompressedIndex);
    const bool external = note_external(convolution, kConvExternal);
    const bool packed = has_items(compressed, kCompressedData) || (external && compressed != nullptr);
    if (int8) stored_as(NNG_QUANTISED);
    if (packed && !sparse) {
      const bool half = number<int>(*compressed, kCompressedType) == kCompressedToHalf;
      stored_as(half ? NNG_FP16 : NNG_QUANTISED);
    }
    const bool computed = list<int>(op, kOpInputs).size() > 1;
    if (int8 || sparse || external || packed || computed) return;
    if (has_items(&convolution, kConvWeights)) return;
    throw nng::Error("convolution '" + text(op, kOpName) +
                     "' has no weights, like the models of MNN's own benchmark; convert the "
                     "model again without --benchmarkModel");
  }

  void stored_as(nng_precision precision) { model_.weights = std::max(model_.weights, precision); }

  // The field holds an offset into the weight file, then the size of each array there.
  bool note_external(const Table& table, int field) {
    const auto extent = list<std::int64_t>(table, field);
    std::uintmax_t end = 0;
    for (const std::int64_t bytes : extent) end += static_cast<std::uintmax_t>(bytes);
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

  // Those that the model lists, else every tensor that nothing reads: MNN's own rule.
  void find_outputs() {
    for (const String* listed : list<flatbuffers::Offset<String>>(net_, kNetOutputNames)) {
      if (std::find(names_.begin(), names_.end(), listed->str()) == names_.end()) continue;
      model_.outputs.push_back(listed->str());
    }
    if (!model_.outputs.empty()) return;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (unread_[i]) model_.outputs.push_back(names_[i]);
    }
    if (model_.outputs.empty()) throw damaged("it has no output");
  }

  const Table& net_;
  std::vector<std::string> names_;
  std::vector<bool> unread_;
  std::uintmax_t external_bytes_ = 0;
  Model model_;
};

}  // namespace

nng_layout layout_of(std::size_t rank, bool channels_last) {
  if (rank < 4) return NNG_LAYOUT_UNKNOWN;
  return channels_last ? NNG_NHWC : NNG_NCHW;
}

Model read_model(const void* verified, const std::string& path) {
  return Reader(*flatbuffers::GetRoot<Table>(verified)).read(path);
}

}  // namespace mnn_backend
