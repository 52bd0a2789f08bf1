#include "formats/protobuf.h"

#include <protozero/pbf_reader.hpp>

namespace formats {
namespace {

using protozero::pbf_reader;
using Wire = protozero::pbf_wire_type;

// Calls `read` at each occurrence of the field. `read` must consume or skip the value.
template <class Read>
void each(std::string_view bytes, std::uint32_t field, const Read& read) {
  try {
    for (pbf_reader reader(bytes.data(), bytes.size()); reader.next(field);) read(reader);
  } catch (const protozero::exception&) {
    throw Damage("a part of it cannot be decoded");
  }
}

template <class Use>
void each_text(std::string_view bytes, std::uint32_t field, const Use& use) {
  each(bytes, field, [&](pbf_reader& reader) {
    if (!reader.has_wire_type(Wire::length_delimited)) return reader.skip();
    const protozero::data_view view = reader.get_view();
    use(std::string_view(view.data(), view.size()));
  });
}

}  // namespace

bool ProtoMessage::has(std::uint32_t field) const {
  bool found = false;
  each(bytes_, field, [&](pbf_reader& reader) {
    found = true;
    reader.skip();
  });
  return found;
}

std::optional<std::int64_t> ProtoMessage::integer(std::uint32_t field) const {
  std::optional<std::int64_t> last;
  each(bytes_, field, [&](pbf_reader& reader) {
    if (!reader.has_wire_type(Wire::varint)) return reader.skip();
    last = reader.get_int64();
  });
  return last;
}

std::string_view ProtoMessage::text(std::uint32_t field) const {
  std::string_view last;
  each_text(bytes_, field, [&](std::string_view value) { last = value; });
  return last;
}

std::vector<std::int64_t> ProtoMessage::integers(std::uint32_t field) const {
  std::vector<std::int64_t> values;
  each_integer(field, [&](std::int64_t value) { values.push_back(value); });
  return values;
}

std::vector<std::string_view> ProtoMessage::texts(std::uint32_t field) const {
  std::vector<std::string_view> values;
  each_text(bytes_, field, [&](std::string_view value) { values.push_back(value); });
  return values;
}

std::string_view ProtoMessage::first_text(std::uint32_t field) const {
  const std::vector<std::string_view> values = texts(field);
  return values.empty() ? std::string_view() : values.front();
}

std::vector<ProtoMessage> ProtoMessage::messages(std::uint32_t field) const {
  std::vector<ProtoMessage> values;
  each_text(bytes_, field, [&](std::string_view value) { values.emplace_back(value); });
  return values;
}

void ProtoMessage::each_integer(std::uint32_t field,
                                const std::function<void(std::int64_t)>& use) const {
  each(bytes_, field, [&](pbf_reader& reader) {
    if (reader.has_wire_type(Wire::varint)) return use(reader.get_int64());
    if (!reader.has_wire_type(Wire::length_delimited)) return reader.skip();
    for (const std::int64_t value : reader.get_packed_int64()) use(value);
  });
}

void ProtoMessage::each_real(std::uint32_t field,
                             const std::function<void(std::string_view)>& use) const {
  each(bytes_, field, [&](pbf_reader& reader) {
    if (reader.has_wire_type(Wire::varint)) return reader.skip();
    if (reader.has_wire_type(Wire::length_delimited)) {
      const protozero::data_view packed = reader.get_view();
      return use({packed.data(), packed.size()});
    }
    const char* const start = reader.data().data();
    reader.skip();
    use({start, reader.data().data()});
  });
}

}  // namespace formats
