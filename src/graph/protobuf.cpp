#include "graph/protobuf.h"

#include <protozero/pbf_reader.hpp>

namespace nngauge {
namespace {

using protozero::pbf_reader;
using Wire = protozero::pbf_wire_type;

std::string_view read_text(pbf_reader& reader) {
  const protozero::data_view view = reader.get_view();
  return {view.data(), view.size()};
}

}  // namespace

std::optional<std::int64_t> ProtoMessage::integer(std::uint32_t field) const {
  std::optional<std::int64_t> last;
  pbf_reader reader(bytes_.data(), bytes_.size());
  while (reader.next(field, Wire::varint)) last = reader.get_int64();
  return last;
}

std::string_view ProtoMessage::text(std::uint32_t field) const {
  std::string_view last;
  pbf_reader reader(bytes_.data(), bytes_.size());
  while (reader.next(field, Wire::length_delimited)) last = read_text(reader);
  return last;
}

std::vector<std::int64_t> ProtoMessage::integers(std::uint32_t field) const {
  std::vector<std::int64_t> values;
  pbf_reader reader(bytes_.data(), bytes_.size());
  while (reader.next(field)) {
    if (reader.has_wire_type(Wire::varint)) {
      values.push_back(reader.get_int64());
    } else if (reader.has_wire_type(Wire::length_delimited)) {
      for (const std::int64_t value : reader.get_packed_int64()) values.push_back(value);
    } else {
      reader.skip();
    }
  }
  return values;
}

std::vector<std::string_view> ProtoMessage::texts(std::uint32_t field) const {
  std::vector<std::string_view> values;
  pbf_reader reader(bytes_.data(), bytes_.size());
  while (reader.next(field, Wire::length_delimited)) values.push_back(read_text(reader));
  return values;
}

std::vector<ProtoMessage> ProtoMessage::messages(std::uint32_t field) const {
  const std::vector<std::string_view> found = texts(field);
  return {found.begin(), found.end()};
}

}  // namespace nngauge
