#include "ort_file.h"

#include <map>

#include "formats/flatbuffer.h"
#include "formats/mapped_file.h"
#include "tensors.h"

namespace nng::ort {
namespace {

using formats::FlatTable;

// Field numbers, by table.
constexpr int kSessionModel = 1, kModelGraph = 7, kGraphWeights = 0, kGraphNodes = 2;
constexpr int kNodeType = 5, kNodeInputs = 8, kNodeAttributes = 10, kAttributeGraph = 7;
constexpr int kTensorName = 0, kTensorShape = 2, kTensorType = 3;
constexpr int kMaxNesting = 32;

// Only such an operator takes 8-bit values for weights, and not for a table or a mask.
bool is_quantised(std::string_view type) {
  return type.starts_with('Q') ? type != "QuickGelu"
                               : type.find("uantize") != std::string_view::npos ||
                                     type.find("Integer") != std::string_view::npos ||
                                     type == "MatMulNBits" || type == "MatMulBnb4";
}

void add_weight(const FlatTable& tensor, bool quantised, Weights& weights) {
  const auto code = tensor.scalar<std::uint32_t>(kTensorType);
  const nng_dtype dtype = code < dtypes.size() ? dtypes[code] : NNG_UNSUPPORTED;
  const formats::Int64List sizes = tensor.int64s(kTensorShape);
  std::vector<std::int64_t> shape(sizes.size());
  for (std::size_t i = 0; i < shape.size(); ++i) shape[i] = sizes[i];
  if (shape.size() < 2) return;
  if (dtype == NNG_FLOAT32) weights.add(NNG_FP32, shape);
  if (dtype == NNG_FLOAT16 || dtype == NNG_BFLOAT16) weights.add(NNG_FP16, shape);
  if (quantised && element_size(dtype) <= 1) weights.add(NNG_QUANTISED, shape);
}

void read_graph(const Host& host, const FlatTable& graph, int depth, Weights& weights) {
  FlatTable::require(depth <= kMaxNesting);
  std::map<std::string_view, bool> quantised;  // By the name of what a node reads.
  for (const FlatTable& node : graph.tables(kGraphNodes)) {
    const std::string_view type = node.text(kNodeType);
    host.operator_type(std::string(type));
    for (const std::string_view input : node.texts(kNodeInputs))
      quantised[input] |= is_quantised(type);
    for (const FlatTable& attribute : node.tables(kNodeAttributes)) {
      if (const FlatTable inner = attribute.table(kAttributeGraph); inner.exists())
        read_graph(host, inner, depth + 1, weights);
    }
  }
  for (const FlatTable& tensor : graph.tables(kGraphWeights))
    add_weight(tensor, quantised[tensor.text(kTensorName)], weights);
}

}  // namespace

bool is_ort_file(const std::string& path) {
  const formats::MappedFile file(path.c_str());
  return file.bytes().size() >= 8 && file.bytes().substr(4, 4) == "ORTM";
}

void describe_ort_file(const Host& host, const std::string& path) {
  const formats::MappedFile file(path.c_str());
  try {
    formats::FlatFile flat(file.bytes().data(), file.bytes().size());
    Weights weights;
    read_graph(host, flat.root().table(kSessionModel).table(kModelGraph), 0, weights);
    host.weights(weights);
  } catch (const formats::Damage& damage) {
    throw Error(std::string(damage.what()) + "; copy or convert the model again");
  }
}

}  // namespace nng::ort
