#include "diverge/trace.h"

namespace nngauge {

std::vector<std::vector<std::size_t>> readers_of(const Trace& trace) {
  std::vector<std::vector<std::size_t>> readers(trace.size());
  for (std::size_t i = 0; i < trace.size(); ++i) {
    for (const std::size_t source : trace[i].sources) readers[source].push_back(i);
  }
  return readers;
}

}  // namespace nngauge
