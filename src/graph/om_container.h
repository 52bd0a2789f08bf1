// The outer layer of an offline model: a 256-byte header, then tables, each with its partitions.
#pragma once

#include "graph/om.h"

namespace nngauge::om {

// Partition types. From 3 on, the two families differ.
inline constexpr std::uint32_t model_partition = 0, weights_partition = 1, tasks_partition = 2,
                               ascend_kernels_partition = 3, ascend_sub_model_partition = 7,
                               ascend_summary_partition = 8, mobile_encryption_partition = 7;

struct Container {
  std::string_view file;
  OmHeader header;
  std::vector<OmPartition> partitions;  // None where the body cannot be read; a note says why.
  std::vector<std::string> notes;

  [[nodiscard]] std::string_view bytes_of(const OmPartition& partition) const {
    return file.substr(partition.offset, partition.size);
  }
  // The first of that type in that table; null if there is none.
  [[nodiscard]] const OmPartition* find(std::uint32_t type, std::uint32_t table = 0) const;
  // Empty if there is none.
  [[nodiscard]] std::string_view content(std::uint32_t type, std::uint32_t table = 0) const;
};

// `file` starts with IMOD, or with custom data and then IMOD.
Container read_container(std::string_view file);

}  // namespace nngauge::om
