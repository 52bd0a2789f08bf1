#include "graph/om_container.h"

#include "graph/om_cursor.h"

namespace nngauge::om {
namespace {

constexpr std::size_t header_size = 256;
constexpr std::uint32_t ascend_flow_model = 3, ascend_bundle = 5;
// The makers' own limit, for a flow model; other models have far fewer.
constexpr std::uint32_t max_partitions = 4096;

std::string model_kind(OmFamily family, std::uint32_t type) {
  if (family == OmFamily::ascend) {
    return kind_of(type, {{0, "compiled model"},
                          {1, "standard model"},
                          {2, "tiny model"},
                          {3, "flow model"},
                          {4, "lite model"},
                          {5, "bundle of models"}});
  }
  return kind_of(type, {{0, "legacy compiled model"},
                        {1, "standard model"},
                        {2, "tiny model"},
                        {3, "portable graph"},
                        {4, "compiled model"},
                        {5, "ISPNN model"},
                        {6, "third-party model"},
                        {7, "IR API graph"},
                        {8, "micro-tiny model"},
                        {9, "multi-shape model"},
                        {10, "model with enumerated shapes"},
                        {11, "single-IP model"},
                        {12, "multi-shape single-IP model"}});
}

std::string partition_kind(OmFamily family, std::uint32_t type) {
  if (family == OmFamily::ascend) {
    return kind_of(type, {{0, "model"},
                          {1, "weights"},
                          {2, "tasks"},
                          {3, "kernels"},
                          {4, "custom AI CPU kernels"},
                          {5, "shared libraries"},
                          {6, "flow description"},
                          {7, "flow sub-model"},
                          {8, "input and output summary"},
                          {9, "static tasks"},
                          {10, "dynamic tasks"},
                          {11, "task parameters"},
                          {12, "tiling data"},
                          {24, "bundled model"},
                          {25, "bundle variables"},
                          {26, "custom operators"}});
  }
  return kind_of(type, {{0, "model"},
                        {1, "weights"},
                        {2, "compiled targets"},
                        {3, "task graph"},
                        {4, "signature"},
                        {5, "model config"},
                        {6, "AIPP info"},
                        {7, "encryption info"},
                        {8, "weight info"}});
}

// The header, and what it says of the bytes after it.
struct Head {
  OmHeader header;
  std::uint64_t body_size = 0;
  std::uint32_t tail_size = 0;  // Custom data, which body_size may or may not cover.
  std::uint32_t table_count = 1;
  bool wide_tables = false;
};

Head read_head(std::string_view bytes) {
  const auto at = [&](std::size_t offset) { return Cursor(bytes.substr(offset), "the header"); };
  const auto byte_at = [&](std::size_t offset) { return static_cast<std::uint8_t>(bytes[offset]); };
  if (!bytes.starts_with("IMOD") || at(4).u32() != header_size) {
    throw Damage("its header is not that of an offline model");
  }
  Head head;
  OmHeader& header = head.header;
  const bool second = at(8).u32() >= 0x20000000;
  header.version = second ? 2 : 1;
  header.encrypted = byte_at(80) == 1;
  header.model_type = byte_at(82);
  header.name = until_nul(bytes.substr(84, 32));
  header.ir_version = at(152).u32();
  header.platform_version = until_nul(bytes.substr(second ? 160 : 156, 20));
  header.platform_type = byte_at(second ? 180 : 176);
  // No field states the family; this rule fits every known file.
  header.family = second || header.platform_type == 1 ? OmFamily::ascend : OmFamily::mobile;
  header.kind = model_kind(header.family, header.model_type);

  const std::uint64_t long_size = second ? at(184).u64() : 0;
  head.body_size = long_size != 0 ? long_size : at(76).u32();
  head.wide_tables = long_size != 0 || (second && header.model_type == ascend_flow_model);
  // A flow model's sub-models are inside its partitions.
  if (second && header.model_type != ascend_flow_model) {
    head.table_count = std::max(at(156).u32(), 1U);
  }
  if (header.family == OmFamily::mobile) head.tail_size = at(180).u32();
  return head;
}

// The makers' loaders ignore the stated offsets and add up the sizes; so does this.
void read_table(Cursor& body, bool wide, std::uint32_t table, Container& container) {
  const std::uint32_t count = body.u32();
  if (count == 0 || container.partitions.size() + count > max_partitions) {
    throw Damage(
        fmt::format("a table lists {} partitions; a file has from 1 to {}", count, max_partitions));
  }
  if (wide) body.take(4);
  Cursor entries(body.take(std::uint64_t{count} * (wide ? 24 : 12)), "a partition table");
  while (!entries.done()) {
    const std::uint32_t type = entries.u32();
    entries.take(wide ? 12 : 4);
    const std::string_view content = body.take(wide ? entries.u64() : entries.u32());
    container.partitions.push_back(
        {type, partition_kind(container.header.family, type), content.size(),
         static_cast<std::uint64_t>(content.data() - container.file.data()), table});
  }
}

// "CUST", the sum of two lengths, then a type and a value, each after its length.
std::string_view skip_custom_data(std::string_view file, std::vector<std::string>& notes) {
  if (!file.starts_with("CUST")) return file;
  Cursor prefix(file, "the custom data before the model");
  prefix.take(8);
  prefix.take(prefix.u32());
  prefix.take(prefix.u32());
  notes.push_back(fmt::format("{} bytes of an app's custom data (CUST) come before the model",
                              file.size() - prefix.rest().size()));
  return prefix.rest();
}

}  // namespace

const OmPartition* Container::find(std::uint32_t type, std::uint32_t table) const {
  const auto found = std::find_if(partitions.begin(), partitions.end(), [&](const OmPartition& p) {
    return p.type == type && p.table == table;
  });
  return found != partitions.end() ? &*found : nullptr;
}

std::string_view Container::content(std::uint32_t type, std::uint32_t table) const {
  const OmPartition* found = find(type, table);
  return found != nullptr ? bytes_of(*found) : std::string_view();
}

Container read_container(std::string_view file) {
  Container container{file};
  Cursor model(skip_custom_data(file, container.notes), "the header");
  const Head head = read_head(model.take(header_size));
  const OmHeader& header = container.header = head.header;
  if (header.encrypted) {
    container.notes.emplace_back("the model is encrypted, so only its header can be read");
    return container;
  }
  if (header.version == 2 && header.model_type == ascend_bundle) {
    container.notes.emplace_back("this is a bundle of Ascend models; only its header is read");
    return container;
  }
  const std::size_t size = model.rest().size();
  if (size < head.body_size || (size > head.body_size && size - head.body_size != head.tail_size)) {
    throw Damage(fmt::format("it is {}: its header announces {} more bytes, and {} follow",
                             size < head.body_size ? "cut short" : "too long", head.body_size,
                             size));
  }
  if (head.tail_size > 0) {
    container.notes.push_back(
        fmt::format("{} bytes of an app's custom data end the file", head.tail_size));
  }
  if (header.family == OmFamily::mobile &&
      (header.model_type == 9 || header.model_type == 10 || header.model_type == 12)) {
    container.notes.emplace_back("the model serves several shapes; only the first is listed");
  }
  Cursor body(model.take(head.body_size), "a partition");
  for (std::uint32_t table = 0; table < head.table_count; ++table) {
    read_table(body, head.wide_tables, table, container);
  }
  return container;
}

}  // namespace nngauge::om
