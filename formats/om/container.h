// The outer layer of one of Huawei's offline models (.om, .omc): a 256-byte header, then tables,
// each followed by its partitions. In this folder all text points into the file's bytes, and any
// function may throw Damage.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "formats/damage.h"

namespace formats::om {

// Partition types. From 3 on, the two families number them differently.
inline constexpr std::uint32_t model_partition = 0, weights_partition = 1, tasks_partition = 2,
                               ascend_kernels_partition = 3, ascend_sub_model_partition = 7,
                               ascend_summary_partition = 8, mobile_encryption_partition = 7;

struct Header {
  bool for_ascend = false;  // Otherwise it is of the mobile family, for Kirin.
  int version = 0;          // 1 or 2.
  std::uint32_t model_type = 0;
  std::string_view name;
  std::uint32_t ir_version = 0;
  std::string_view platform_version;
  std::uint32_t platform_type = 0;
  bool encrypted = false;
  bool is_bundle = false;

  // An app may put custom data before the header and at the file's end.
  std::size_t prefix_size = 0;
  std::uint32_t tail_size = 0;
  std::uint64_t body_size = 0;  // Some writers count the tail in it, and some do not.
  std::uint32_t table_count = 1;
  bool wide_tables = false;  // Their offsets and sizes have 64 bits.
};

struct Partition {
  std::uint32_t type = 0;
  std::uint32_t table = 0;
  std::string_view bytes;
};

struct Container {
  Header header;
  std::vector<Partition> partitions;  // Empty for an encrypted model and for a bundle.

  // The first partition of that type in that table, or null.
  [[nodiscard]] const Partition* find(std::uint32_t type, std::uint32_t table = 0) const;
  // That partition's bytes, which are empty if there is none.
  [[nodiscard]] std::string_view content(std::uint32_t type, std::uint32_t table = 0) const;
};

// Whether the file starts with an offline model's mark, or with that of custom data before one.
bool has_header(std::string_view file);

// Does not look at what follows the header.
Header read_header(std::string_view file);

Container read_container(std::string_view file);

}  // namespace formats::om
