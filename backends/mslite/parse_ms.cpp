// A .ms file is a flatbuffer; the field numbers are those of MindSpore Lite's schema/model.fbs.
#include <algorithm>
#include <span>

#include "codes.h"
#include "formats/flatbuffer.h"
#include "model_file.h"
#include "operator_names.h"

namespace mslite {
namespace {

using formats::FlatTable;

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

// A float tensor at the edge of a quantised model keeps the parameters of its integer neighbour.
std::vector<FlatTable> quantisation_of(const FlatTable& stored) {
  const nng_dtype dtype = dtype_of(stored.scalar<std::int32_t>(tensor::dtype));
  if (dtype != NNG_INT8 && dtype != NNG_UINT8 && dtype != NNG_INT16) return {};
  std::vector<FlatTable> all = stored.tables(tensor::quantisation);
  // True is the default, so the converter leaves that out.
  if (!all.empty() && all[0].scalar<std::uint8_t>(quantisation::is_set, 1) == 0) return {};
  return all;
}

nng::TensorInfo info_of(const FlatTable& stored) {
  nng::TensorInfo info;
  info.name = stored.text(tensor::name);
  info.dtype = dtype_of(stored.scalar<std::int32_t>(tensor::dtype));
  for (const std::int32_t size : stored.numbers<std::int32_t>(tensor::dims)) {
    info.shape.push_back(std::max(size, -1));
  }
  info.layout = layout_of(stored.scalar<std::int32_t>(tensor::format), info.shape.size());
  for (const FlatTable& channel : quantisation_of(stored)) {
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

// Older converters name no tensor, so `role` and a number may have to serve as the name.
std::vector<nng::TensorInfo> infos_of(std::span<const std::uint32_t> indices,
                                      const std::vector<FlatTable>& tensors,
                                      const std::string& role) {
  FlatTable::require(indices.size() <= tensors.size());
  std::vector<nng::TensorInfo> infos;
  for (const std::uint32_t index : indices) {
    FlatTable::require(index < tensors.size());
    nng::TensorInfo info = info_of(tensors[index]);
    if (info.name.empty()) info.name = role + std::to_string(infos.size());
    infos.push_back(std::move(info));
  }
  return infos;
}

nng_precision stored_precision(const FlatTable& stored) {
  if (!quantisation_of(stored).empty() || stored.scalar<std::int32_t>(tensor::compression) != 0 ||
      !stored.numbers<float>(tensor::clusters).empty()) {
    return NNG_QUANTISED;
  }
  return dtype_of(stored.scalar<std::int32_t>(tensor::dtype)) == NNG_FLOAT16 ? NNG_FP16 : NNG_FP32;
}

std::string operator_type(const FlatTable& stored) {
  const FlatTable primitive = stored.table(node::primitive);
  FlatTable::require(primitive.exists());
  const std::size_t number = primitive.scalar<std::uint8_t>(0);
  return number < operator_names.size() ? operator_names[number]
                                        : "Operator" + std::to_string(number);
}

bool is_depthwise(const FlatTable& stored) {
  if (operator_type(stored) != "Conv2DFusion") return false;
  const FlatTable settings = stored.table(node::primitive).table(1);
  FlatTable::require(settings.exists());
  const auto groups = settings.scalar<std::int64_t>(convolution::group);
  return groups > 1 && groups == settings.scalar<std::int64_t>(convolution::out_channels);
}

}  // namespace

std::string ms_writer(std::string_view bytes) {
  try {
    formats::FlatFile file(bytes.data(), bytes.size());
    const std::string_view writer = file.root().text(graph::version);
    return std::string(writer.starts_with("MindSpore Lite") ? writer : "");
  } catch (const formats::Damage&) {
    return {};
  }
}

ModelFile parse_ms(std::string_view bytes) {
  if (bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE) {
    throw nng::Error("the file is over 2 GiB, which is more than a .ms file can hold");
  }
  formats::FlatFile file(bytes.data(), bytes.size());
  const FlatTable root = file.root();
  // These two lie at the end of the file, so reading them shows whether it was cut short.
  std::ignore = root.text(graph::name);
  std::ignore = root.text(graph::version);

  ModelFile model;
  for (const FlatTable& stored : root.tables(graph::nodes)) {
    const std::string_view name = stored.text(node::name);
    if (is_depthwise(stored)) model.depthwise_convolutions.emplace(name);
    ++model.operators[operator_type(stored)];
  }
  const std::vector<FlatTable> tensors = root.tables(graph::tensors);
  for (const FlatTable& stored : tensors) {
    if (!stored.numbers<std::uint8_t>(tensor::data).empty())
      model.weights.add(stored_precision(stored), stored.numbers<std::int32_t>(tensor::dims));
    if (stored.numbers<std::int32_t>(tensor::dims).size() > 4) {
      model.above_four_dimensions.emplace_back(stored.text(tensor::name));
    }
  }

  // The runtime goes by the first subgraph, where there is one.
  const std::vector<FlatTable> subgraphs = root.tables(graph::subgraphs);
  const auto ends = [&](int of_graph, int of_subgraph) {
    return subgraphs.empty() ? root.numbers<std::uint32_t>(of_graph)
                             : subgraphs[0].numbers<std::uint32_t>(of_subgraph);
  };
  model.inputs = infos_of(ends(graph::inputs, subgraph::inputs), tensors, "input");
  model.outputs = infos_of(ends(graph::outputs, subgraph::outputs), tensors, "output");
  FlatTable::require(!model.outputs.empty());
  // The converter writes [] or [-1] for a shape that it could not work out.
  for (nng::TensorInfo& output : model.outputs) {
    output.ranked = !output.shape.empty() && output.shape != std::vector<std::int64_t>{-1};
  }
  return model;
}

}  // namespace mslite
