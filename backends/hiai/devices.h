#pragma once

#include <string>
#include <vector>

#include "nngauge/plugin.hpp"

namespace hiai {

// The one device that runs offline models. The others are drivers, which compile graphs.
inline constexpr const char* offline_device = "HIAI_F";

struct Device {
  std::size_t id = 0;
  std::string name;
};

std::vector<Device> list_devices();

// CANN Kit's version, or "unknown".
std::string cann_version();

// Throws Unavailable with the reason if there is no NPU. It is found by name, because the order of
// the list varies and every device has the same type.
Device find_npu();

// Adds a note if the libraries are the tests' doubles.
void note_test_double(const nng::Host& host);
bool is_test_double();

}  // namespace hiai
