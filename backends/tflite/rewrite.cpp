// Offsets in a flatbuffer point forwards only. So a new root, put before the file's bytes, can
// share every table that does not change, whatever fields a later schema has given it.
#include "rewrite.h"

#include <set>

#include "analysis.h"
#include "formats/flatbuffer.h"
#include "schema.h"

namespace nng::tfl {
namespace {

// On ARM, XNNPACK computes in fp16 unasked when a model has this entry.
constexpr std::string_view kAllowsFp16 = "reduced_precision_support";

// How many bytes before the file's start an object is; negative for one in the file.
using Place = std::int64_t;

class Prefix {
 public:
  explicit Prefix(const std::uint8_t* file) : file_(file) {
    builder_.ForceDefaults(true);
    builder_.Align(64);  // Makes the whole size a multiple, so that the weights stay aligned.
  }

  [[nodiscard]] Place old(const void* object) const {
    return file_ - static_cast<const std::uint8_t*>(object);
  }
  template <class Item>
  [[nodiscard]] std::vector<Place> old_tables(const std::vector<Item>& items) const {
    std::vector<Place> places;
    places.reserve(items.size());
    for (const Item& item : items) places.push_back(old(item.table));
    return places;
  }

  Place text(const std::string& value) { return builder_.CreateString(value).o; }
  Place numbers(std::span<const std::int32_t> values) {
    return builder_.CreateVector(values.data(), values.size()).o;
  }
  Place list(const std::vector<Place>& items) {
    builder_.StartVector(items.size(), sizeof(flatbuffers::uoffset_t));
    for (std::size_t i = items.size(); i-- > 0;) builder_.PushElement(offset_to(items[i]));
    return builder_.EndVector(items.size());
  }

  // Every value is written as four little-endian bytes, so a one-byte field reads the same number.
  Place table(const std::vector<std::pair<Field, Place>>& children,
              const std::vector<std::pair<Field, std::size_t>>& values = {}) {
    const flatbuffers::uoffset_t start = builder_.StartTable();
    for (const auto& [field, child] : children)
      builder_.AddElement(formats::vtable_slot(field), offset_to(child), 0U);
    for (const auto& [field, value] : values) {
      builder_.AddElement(formats::vtable_slot(field), static_cast<std::uint32_t>(value), 0U);
    }
    return builder_.EndTable(start);
  }

  std::span<const std::uint8_t> finish(Place root) {
    builder_.Finish(flatbuffers::Offset<void>(static_cast<flatbuffers::uoffset_t>(root)),
                    kFileIdentifier);
    return {builder_.GetBufferPointer(), builder_.GetSize()};
  }

 private:
  // Gives the offset to `place` from the four bytes that are written next.
  flatbuffers::uoffset_t offset_to(Place place) {
    builder_.Align(sizeof(flatbuffers::uoffset_t));
    return static_cast<flatbuffers::uoffset_t>(Place{builder_.GetSize()} + 4 - place);
  }

  const std::uint8_t* file_;
  flatbuffers::FlatBufferBuilder builder_;
};

// The tensors are named by number, because LiteRT finds them by name and their own names may
// repeat.
Place tensor_maps(Prefix& prefix, const std::string& stem, std::span<const std::int32_t> tensors) {
  std::vector<Place> maps;
  for (const std::int32_t tensor : tensors) {
    const Place name = prefix.text(stem + std::to_string(maps.size()));
    maps.push_back(
        prefix.table({{tensor_map_field::kName, name}}, {{tensor_map_field::kTensor, tensor}}));
  }
  return prefix.list(maps);
}

Place with_shape(Prefix& prefix, const Tensor& tensor, std::span<const std::int32_t> shape) {
  std::vector<std::pair<Field, Place>> children{{tensor_field::kShape, prefix.numbers(shape)}};
  if (tensor.quantisation != nullptr)
    children.emplace_back(tensor_field::kQuantisation, prefix.old(tensor.quantisation));
  return prefix.table(children, {{tensor_field::kType, tensor.type}});
}

// Operators call subgraphs by number, so the others keep their places. Those of other signatures
// are emptied, since TFLite would compile them, and may lack their operators.
std::vector<Place> with_main_first(Prefix& prefix, const Model& model, Place main) {
  std::vector<Place> subgraphs = prefix.old_tables(model.subgraphs);
  const Place none = prefix.list({});
  const Place empty = prefix.table({{subgraph_field::kTensors, none},
                                    {subgraph_field::kInputs, none},
                                    {subgraph_field::kOutputs, none},
                                    {subgraph_field::kOperators, none}});
  for (std::size_t i = 0; i < subgraphs.size(); ++i) {
    if (model.subgraphs[i].idle || i == model.main_index) subgraphs[i] = empty;
  }
  subgraphs[0] = main;
  return subgraphs;
}

}  // namespace

std::span<const std::uint8_t> rewrite(ModelFile& file, const Model& model, const Ends& ends,
                                      bool bindable) {
  const Subgraph& graph = model.main();
  Prefix prefix(file.bytes().data());
  std::vector<Place> codes = prefix.old_tables(model.codes);
  std::vector<Place> tensors = prefix.old_tables(graph.tensors);
  std::vector<Place> operators = prefix.old_tables(graph.operators);
  for (const auto& [input, shape] : ends.shapes)
    tensors[input] = with_shape(prefix, graph.tensors[input], shape);

  std::vector<std::int32_t> given;
  const std::vector<Origin> origin = origins(model);
  std::set<std::int32_t> bound;
  for (const std::int32_t output : ends.outputs) {
    // LiteRT copies strings itself.
    const bool as_is = !bindable || graph.tensors[output].type == kStringType ||
                       (origin[output] == Origin::kPlanned && bound.insert(output).second);
    given.push_back(as_is ? output : static_cast<std::int32_t>(tensors.size()));
    if (as_is) continue;
    const Tensor& source = graph.tensors[output];
    tensors.push_back(prefix.table({{tensor_field::kShape, prefix.numbers(source.shape)}},
                                   {{tensor_field::kType, source.type}}));
    // A BITCAST to the same type is a memcpy, for every type.
    operators.push_back(
        prefix.table({{operator_field::kInputs, prefix.numbers({&output, 1})},
                      {operator_field::kOutputs, prefix.numbers({&given.back(), 1})}},
                     {{operator_field::kCode, model.codes.size()}}));
  }
  if (operators.size() > graph.operators.size()) {
    codes.push_back(prefix.table({}, {{code_field::kOldBuiltin, kLastOldOperator},
                                      {code_field::kBuiltin, kBitcastOperator}}));
  }

  const Place main = prefix.table({{subgraph_field::kTensors, prefix.list(tensors)},
                                   {subgraph_field::kInputs, prefix.numbers(ends.inputs)},
                                   {subgraph_field::kOutputs, prefix.numbers(given)},
                                   {subgraph_field::kOperators, prefix.list(operators)}});
  const std::vector<Place> subgraphs = with_main_first(prefix, model, main);
  const Place signature =
      prefix.table({{signature_field::kInputs, tensor_maps(prefix, "input", ends.inputs)},
                    {signature_field::kOutputs, tensor_maps(prefix, "output", given)},
                    {signature_field::kKey, prefix.text("main")}});
  std::vector<Place> metadata;
  for (const Metadata& entry : model.metadata) {
    if (entry.name != kAllowsFp16) metadata.push_back(prefix.old(entry.table));
  }
  const Place buffers =
      model.buffers != nullptr ? prefix.old(model.buffers) : prefix.list({prefix.table({})});
  const auto bytes =
      prefix.finish(prefix.table({{model_field::kCodes, prefix.list(codes)},
                                  {model_field::kSubgraphs, prefix.list(subgraphs)},
                                  {model_field::kBuffers, buffers},
                                  {model_field::kMetadata, prefix.list(metadata)},
                                  {model_field::kSignatures, prefix.list({signature})}},
                                 {{model_field::kVersion, kSchemaVersion}}));

  // Tables may be shared, so each position moves once. The mapping is private and writable.
  for (const std::uint64_t* position :
       std::set(model.file_positions.begin(), model.file_positions.end())) {
    *const_cast<std::uint64_t*>(position) += bytes.size();
  }
  return file.prepend(bytes);
}

}  // namespace nng::tfl
