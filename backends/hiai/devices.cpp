#include "devices.h"

#include "api.h"

namespace hiai {

std::vector<Device> list_devices() {
  require_core();
  const std::size_t* borrowed = nullptr;
  std::uint32_t count = 0;
  core().device_ids(&borrowed, &count);
  // The list is copied, because NNRt may move it when another device registers.
  const std::vector<std::size_t> ids(borrowed, borrowed + count);

  std::vector<Device> devices;
  for (const std::size_t id : ids) {
    const char* name = nullptr;
    core().device_name(id, &name);
    devices.push_back({id, name != nullptr ? name : ""});
  }
  return devices;
}

std::string cann_version() {
  const char* const version = cann().version.exists() ? cann().version.unchecked() : nullptr;
  return version != nullptr ? version : "unknown";
}

Device find_npu() {
  cann().library.require();
  const std::string version = cann_version();
  const std::size_t dot = version.find('.');
  if (dot != std::string::npos && version[dot + 1] == '0') {
    throw nng::Unavailable("CANN Kit's version, " + version + ", says that this device has no NPU");
  }
  std::string others;
  for (const Device& device : list_devices()) {
    if (device.name == offline_device) return device;
    others += (others.empty() ? "" : ", ") + device.name;
  }
  throw nng::Unavailable(
      others.empty()
          ? "NNRt lists no device. The list can be empty in an app's first seconds, so try again"
          : "NNRt lists " + others + " but not " + offline_device + ", which .om models need");
}

bool is_test_double() { return cann_version().find("test double") != std::string::npos; }

void note_test_double(const nng::Host& host) {
  if (is_test_double()) {
    host.note("This comes from a test double of the NPU's libraries, not from an NPU.");
  }
}

}  // namespace hiai
