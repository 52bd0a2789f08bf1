#pragma once

#include "graph/om.h"
#include "graph/om_cursor.h"
#include "graph/protobuf.h"

namespace nngauge::om {

// Reads a ModelTaskDef, the list of steps that the NPU's driver is given, in both families.
inline void read_tasks(std::string_view bytes, OmTarget& target) {
  constexpr std::uint32_t list_task = 10, list_memory_size = 11, list_weight_size = 14,
                          task_type = 2;
  const ProtoMessage list(bytes);
  target.memory_bytes = list.integer(list_memory_size).value_or(target.memory_bytes);
  target.weight_bytes = list.integer(list_weight_size).value_or(target.weight_bytes);
  for (const ProtoMessage& task : list.messages(list_task)) {
    ++target.tasks[kind_of(task.integer(task_type).value_or(0), {{0, "kernel"},
                                                                 {1, "event record"},
                                                                 {2, "event wait"},
                                                                 {3, "fusion start"},
                                                                 {4, "fusion end"},
                                                                 {5, "extended kernel"},
                                                                 {13, "copy"},
                                                                 {19, "end of graph"},
                                                                 {26, "all-kernel"},
                                                                 {31, "cache operation"},
                                                                 {32, "barrier"}})];
  }
}

}  // namespace nngauge::om
