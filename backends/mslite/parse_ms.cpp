// A .ms file is a flatbuffer; the field numbers are those of MindSpore Lite's schema/model.fbs.
#include <flatbuffers/flatbuffers.h>

#include <algorithm>
#include <span>

#include "codes.h"
#include "model_file.h"
#include "operator_names.h"

namespace mslite {
namespace {

namespace graph {
constexpr int name = 0, version = 1, inputs = 3, outputs = 4, nodes = 6, tensors = 7, subgraphs = 8;
}
namespace subgraph {
constexpr int inputs = 1, outputs = 2;
}
namespace node {
constexpr int name = 0, primitive = 2;
}
namespace convolution {
constexpr int group = 7, out_channels = 9;
}
namespace tensor {
constexpr int dtype = 1, dims = 2, format = 3, data = 6, quantisation = 7, clusters = 8, name = 9,
              compression = 11;
}
namespace quantisation {
constexpr int scale = 0, zero_point = 1, is_set = 6;
}

void require(bool holds) {
  if (!holds) throw nng::Error("the file is truncated or damaged; copy or convert the model again");
}

// Verifies each field as it is read. A field that is left out reads as empty or as its default.
class Table {
 public:
  Table(const flatbuffers::Table* table, flatbuffers::Verifier& verifier)
      : table_(table), verifier_(&verifier) {
    require(table != nullptr && table->VerifyTableStart(verifier) && verifier.EndTable());
  }

  template <class T>
  [[nodiscard]] T scalar(int field, T fallback = 0) const {
    require(table_->VerifyField<T>(*verifier_, slot(field), sizeof(T)));
    return table_->GetField<T>(slot(field), fallback);
  }

  template <class T>
  [[nodiscard]] std::span<const T> list(int field) const {
    const auto* vector = pointer<flatbuffers::Vector<T>>(field);
    require(verifier_->VerifyVector(vector));
    if (vector == nullptr) return {};
    return {vector->data(), vector->size()};
  }

  [[nodiscard]] std::string_view text(int field) const {
    const auto* string = pointer<flatbuffers::String>(field);
    require(verifier_->VerifyString(string));
    return flatbuffers::GetStringView(string);
  }

  [[nodiscard]] Table child(int field) const {
    return {pointer<flatbuffers::Table>(field), *verifier_};
  }

  [[nodiscard]] std::vector<Table> children(int field) const {
    std::vector<Table> tables;
    for (const flatbuffers::uoffset_t& offset : list<flatbuffers::uoffset_t>(field)) {
      const auto* start = reinterpret_cast<const std::uint8_t*>(&offset) + offset;
      tables.emplace_back(reinterpret_cast<const flatbuffers::Table*>(start), *verifier_);
    }
    return tables;
  }

 private:
  static flatbuffers::voffset_t slot(int field) {
    return flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(field));
  }

  template <class T>
  [[nodiscard]] const T* pointer(int field) const {
    require(table_->VerifyOffset(*verifier_, slot(field)));
    return table_->GetPointer<const T*>(slot(field));
  }

  const flatbuffers::Table* table_;
  flatbuffers::Verifier* verifier_;
};

// A float tensor at the edge of a quantised model keeps the parameters of its integer neighbour.
std::vector<Table> quantisation_of(const Table& stored) {
  const nng_dtype dtype = dtype_of(stored.scalar<std::int32_t>(tensor::dtype));
  if (dtype != NNG_INT8 && dtype != NNG_UINT8 && dtype != NNG_INT16) return {};
  std::vector<Table> all = stored.children(tensor::quantisation);
  if (!all.empty() && all[0].scalar<std::uint8_t>(quantisation::is_set) == 0) return {};
  return all;
}

nng::TensorInfo info_of(const Table& stored) {
  nng::TensorInfo info;
  info.name = stored.text(tensor::name);
  info.dtype = dtype_of(stored.scalar<std::int32_t>(tensor::dtype));
  for (const std::int32_t size : stored.list<std::int32_t>(tensor::dims)) {
    info.shape.push_back(std::max(size, -1));
  }
  info.layout = layout_of(stored.scalar<std::int32_t>(tensor::format), info.shape.size());
  for (const Table& channel : quantisation_of(stored)) {
    info.scales.push_back(static_cast<float>(channel.scalar<double>(quantisation::scale, 1)));
    info.zero_points.push_back(channel.scalar<std::int32_t>(quantisation::zero_point));
  }
  if (info.scales.size() > 1) {
    // The file does not say which axis the scales run along.
    const auto count = static_cast<std::int64_t>(info.scales.size());
    if (std::count(info.shape.begin(), info.shape.end(), count) != 1) {
      throw nng::Error("cannot tell along which axis '" + info.name +
                       "' is quantised; convert the model with float inputs and outputs");
    }
    const auto axis = std::find(info.shape.begin(), info.shape.end(), count);
    info.scale_axis = static_cast<std::int32_t>(axis - info.shape.begin());
  }
  return info;
}

// Older converters name no tensor.
std::vector<nng::TensorInfo> infos_of(std::span<const std::uint32_t> indices,
                                      const std::vector<Table>& tensors, const std::string& role) {
  require(indices.size() <= tensors.size());
  std::vector<nng::TensorInfo> infos;
  for (const std::uint32_t index : indices) {
    require(index < tensors.size());
    nng::TensorInfo info = info_of(tensors[index]);
    if (info.name.empty()) info.name = role + std::to_string(infos.size());
    infos.push_back(std::move(info));
  }
  return infos;
}

nng_precision stored_precision(const Table& stored) {
  if (stored.list<std::uint8_t>(tensor::data).empty()) return NNG_FP32;
  if (!quantisation_of(stored).empty() || stored.scalar<std::int32_t>(tensor::compression) != 0 ||
      !stored.list<float>(tensor::clusters).empty()) {
    return NNG_QUANTISED;
  }
  return dtype_of(stored.scalar<std::int32_t>(tensor::dtype)) == NNG_FLOAT16 ? NNG_FP16 : NNG_FP32;
}

std::string operator_type(const Table& stored) {
  const std::size_t number = stored.child(node::primitive).scalar<std::uint8_t>(0);
  return number < operator_names.size() ? operator_names[number]
                                        : "Operator" + std::to_string(number);
}

bool is_depthwise(const Table& stored) {
  if (operator_type(stored) != "Conv2DFusion") return false;
  const Table settings = stored.child(node::primitive).child(1);
  const auto groups = settings.scalar<std::int64_t>(convolution::group);
  return groups > 1 && groups == settings.scalar<std::int64_t>(convolution::out_channels);
}

flatbuffers::Verifier verifier_for(std::string_view bytes) {
  if (bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE) {
    throw nng::Error("the file is over 2 GiB, which is more than a .ms file can hold");
  }
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

Table root_of(std::string_view bytes, flatbuffers::Verifier& verifier) {
  require(verifier.VerifyOffset(0) != 0);
  return {flatbuffers::GetRoot<flatbuffers::Table>(bytes.data()), verifier};
}

}  // namespace

std::string ms_writer(std::string_view bytes) {
  try {
    flatbuffers::Verifier verifier = verifier_for(bytes);
    const std::string_view writer = root_of(bytes, verifier).text(graph::version);
    return std::string(writer.starts_with("MindSpore Lite") ? writer : "");
  } catch (const nng::Error&) {
    return {};
  }
}

ModelFile parse_ms(std::string_view bytes) {
  flatbuffers::Verifier verifier = verifier_for(bytes);
  const Table root = root_of(bytes, verifier);
  // These are written first and so lie last, where a cut shows first.
  std::ignore = root.text(graph::name);
  std::ignore = root.text(graph::version);

  ModelFile model;
  for (const Table& stored : root.children(graph::nodes)) {
    const std::string_view name = stored.text(node::name);
    if (is_depthwise(stored)) model.depthwise_convolutions.emplace(name);
    ++model.operators[operator_type(stored)];
  }
  const std::vector<Table> tensors = root.children(graph::tensors);
  for (const Table& stored : tensors) {
    model.weights = std::max(model.weights, stored_precision(stored));
    if (stored.list<std::int32_t>(tensor::dims).size() > 4) {
      model.above_four_dimensions.emplace_back(stored.text(tensor::name));
    }
  }

  // The runtime goes by the first subgraph, where there is one.
  const std::vector<Table> subgraphs = root.children(graph::subgraphs);
  const auto ends = [&](int of_graph, int of_subgraph) {
    return subgraphs.empty() ? root.list<std::uint32_t>(of_graph)
                             : subgraphs[0].list<std::uint32_t>(of_subgraph);
  };
  model.inputs = infos_of(ends(graph::inputs, subgraph::inputs), tensors, "input");
  model.outputs = infos_of(ends(graph::outputs, subgraph::outputs), tensors, "output");
  require(!model.outputs.empty());
  // Both are what the converter writes for a shape that it could not work out.
  for (nng::TensorInfo& output : model.outputs) {
    output.ranked = !output.shape.empty() && output.shape != std::vector<std::int64_t>{-1};
  }
  return model;
}

}  // namespace mslite
