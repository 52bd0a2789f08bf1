#include "om_file.h"

#include <cstring>
#include <filesystem>
#include <fstream>
#include <protozero/pbf_reader.hpp>
#include <string_view>
#include <vector>

#include "nngauge/values.hpp"

namespace hiai {
namespace {

constexpr std::size_t header_size = 256;
constexpr std::size_t version_at = 8;
constexpr std::size_t encrypted_at = 80;
constexpr std::size_t platform_at = 176;
constexpr std::uint32_t mobile_version = 0x10000000;

// Throws std::out_of_range past the end, as does substr.
std::uint32_t word(std::string_view bytes, std::size_t at) {
  std::uint32_t value = 0;
  std::memcpy(&value, &bytes.at(at + sizeof value - 1) - (sizeof value - 1), sizeof value);
  return value;
}

// The partition of type 0.
std::string_view model_def(std::string_view bytes) {
  const std::size_t count = word(bytes, header_size);
  const std::size_t table = header_size + 4;
  for (std::size_t entry = table; entry < table + 12 * count; entry += 12) {
    if (word(bytes, entry) != 0) continue;
    return bytes.substr(table + 12 * count + word(bytes, entry + 4), word(bytes, entry + 8));
  }
  return {};
}

// The values of a length-delimited field.
std::vector<std::string_view> all(std::string_view message, protozero::pbf_tag_type field) {
  std::vector<std::string_view> values;
  protozero::pbf_reader reader(message.data(), message.size());
  while (reader.next(field, protozero::pbf_wire_type::length_delimited)) {
    const auto view = reader.get_view();
    values.emplace_back(view.data(), view.size());
  }
  return values;
}

std::string_view first(std::string_view message, protozero::pbf_tag_type field) {
  const std::vector<std::string_view> values = all(message, field);
  return values.empty() ? std::string_view() : values.front();
}

bool is_open(std::string_view shape_def) {
  protozero::pbf_reader reader(shape_def.data(), shape_def.size());
  while (reader.next(1)) {
    if (reader.wire_type() == protozero::pbf_wire_type::varint) {
      if (reader.get_int64() < 0) return true;
    } else if (reader.wire_type() == protozero::pbf_wire_type::length_delimited) {
      for (const std::int64_t size : reader.get_packed_int64()) {
        if (size < 0) return true;
      }
    } else {
      reader.skip();
    }
  }
  return false;
}

std::string device_of(std::string_view graph_op) {
  for (const std::string_view attribute : all(graph_op, 10)) {
    if (first(attribute, 1) != "cl_name") continue;
    const std::string_view back_end = first(first(attribute, 2), 2);
    if (back_end.starts_with("NPUCL")) return "npu";
    if (back_end.starts_with("CPUCL")) return "cpu";
  }
  return "unknown";
}

// ModelDef: 7 graph. GraphDef: 6 op. OpDef: 2 type, 10 attr, 33 input_desc, whose 3 is the shape.
void read_graph(OmFile& file) {
  const std::vector<std::string_view> operators = all(first(model_def(file.bytes), 7), 6);
  for (const std::string_view op : operators) {
    const std::string_view type = first(op, 2);
    if (type == "Data" && is_open(first(first(op, 33), 3))) file.has_open_shapes = true;
    if (type == "GraphOp") file.compiled_for.insert(device_of(op));
  }
  file.graph_is_readable = !operators.empty();
}

}  // namespace

OmFile read_om_file(const std::string& path) {
  OmFile file;
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw nng::Error("cannot read the model: " + error.message());
  if (size == 0) throw nng::Error("the file is empty");
  file.bytes.resize(size);
  std::ifstream stream(path, std::ios::binary);
  if (!stream.read(file.bytes.data(), static_cast<std::streamsize>(size))) {
    throw nng::Error("cannot read the model; check its permissions");
  }

  if (!file.bytes.starts_with("IMOD") || size < header_size) return file;
  file.for_ascend = word(file.bytes, version_at) != mobile_version || file.bytes[platform_at] == 1;
  if (file.for_ascend || file.bytes[encrypted_at] != 0) return file;
  // Whether the file is sound is for the runtime to say: it knows variants that are not public.
  try {
    read_graph(file);
  } catch (const protozero::exception&) {
    file.graph_is_readable = false;
  } catch (const std::out_of_range&) {
    file.graph_is_readable = false;
  }
  return file;
}

}  // namespace hiai
