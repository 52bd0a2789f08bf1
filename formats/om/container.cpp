#include "formats/om/container.h"

#include <algorithm>

#include "formats/om/cursor.h"

namespace formats::om {
namespace {

constexpr std::size_t header_size = 256;
constexpr std::uint32_t ascend_flow_model = 3, ascend_bundle = 5;
// This is Huawei's own limit for a flow model. Other models have far fewer.
constexpr std::uint32_t max_partitions = 4096;

// Huawei's loaders ignore the stated offsets and add up the sizes, so this does the same.
void read_table(Cursor& body, std::uint32_t table, Container& container) {
  const std::uint32_t count = body.u32();
  if (count == 0 || container.partitions.size() + count > max_partitions) {
    throw Damage("a table lists " + std::to_string(count) + " partitions; a file has from 1 to " +
                 std::to_string(max_partitions));
  }
  const bool wide = container.header.wide_tables;
  if (wide) body.take(4);
  Cursor entries(body.take(std::uint64_t{count} * (wide ? 24 : 12)), "a partition table");
  while (!entries.done()) {
    const std::uint32_t type = entries.u32();
    entries.take(wide ? 12 : 4);
    container.partitions.push_back({type, table, body.take(wide ? entries.u64() : entries.u32())});
  }
}

// Custom data is "CUST", the sum of two lengths, then a type and a value, each after its length.
std::string_view skip_custom_data(std::string_view file) {
  if (!file.starts_with("CUST")) return file;
  Cursor prefix(file, "the custom data before the model");
  prefix.take(8);
  prefix.take(prefix.u32());
  prefix.take(prefix.u32());
  return prefix.rest();
}

}  // namespace

const Partition* Container::find(std::uint32_t type, std::uint32_t table) const {
  const auto found = std::find_if(partitions.begin(), partitions.end(), [&](const Partition& p) {
    return p.type == type && p.table == table;
  });
  return found != partitions.end() ? &*found : nullptr;
}

std::string_view Container::content(std::uint32_t type, std::uint32_t table) const {
  const Partition* found = find(type, table);
  return found != nullptr ? found->bytes : std::string_view();
}

bool has_header(std::string_view file) {
  return file.starts_with("IMOD") || file.starts_with("CUST");
}

Header read_header(std::string_view file) {
  const std::string_view model = skip_custom_data(file);
  const std::string_view bytes = Cursor(model, "the header").take(header_size);
  const auto at = [&](std::size_t offset) { return Cursor(bytes.substr(offset), "the header"); };
  const auto byte_at = [&](std::size_t offset) { return static_cast<std::uint8_t>(bytes[offset]); };
  if (!bytes.starts_with("IMOD") || at(4).u32() != header_size) {
    throw Damage("its header is not that of an offline model");
  }
  Header header;
  const bool second = at(8).u32() >= 0x20000000;
  header.version = second ? 2 : 1;
  header.encrypted = byte_at(80) == 1;
  header.model_type = byte_at(82);
  header.is_bundle = second && header.model_type == ascend_bundle;
  header.name = until_nul(bytes.substr(84, 32));
  header.ir_version = at(152).u32();
  header.platform_version = until_nul(bytes.substr(second ? 160 : 156, 20));
  header.platform_type = byte_at(second ? 180 : 176);
  // No field states the family. This rule fits every known file.
  header.for_ascend = second || header.platform_type == 1;

  header.prefix_size = file.size() - model.size();
  if (!header.for_ascend) header.tail_size = at(180).u32();
  const std::uint64_t long_size = second ? at(184).u64() : 0;
  header.body_size = long_size != 0 ? long_size : at(76).u32();
  header.wide_tables = long_size != 0 || (second && header.model_type == ascend_flow_model);
  // A flow model has one table, because its sub-models are inside its partitions.
  if (second && header.model_type != ascend_flow_model) {
    header.table_count = std::max(at(156).u32(), 1U);
  }
  return header;
}

Container read_container(std::string_view file) {
  Container container{read_header(file), {}};
  const Header& header = container.header;
  if (header.encrypted || header.is_bundle) return container;
  const std::string_view rest = file.substr(header.prefix_size + header_size);
  const bool too_short = rest.size() < header.body_size;
  if (too_short ||
      (rest.size() > header.body_size && rest.size() - header.body_size != header.tail_size)) {
    throw Damage(std::string(too_short ? "it is cut short" : "it is too long") +
                 ": its header announces " + std::to_string(header.body_size) +
                 " more bytes, and " + std::to_string(rest.size()) + " follow");
  }
  Cursor body(rest.substr(0, header.body_size), "a partition");
  for (std::uint32_t table = 0; table < header.table_count; ++table) {
    read_table(body, table, container);
  }
  return container;
}

}  // namespace formats::om
