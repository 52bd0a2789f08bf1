// How a test steers the double of libmindspore_lite_ndk. The double aborts on a broken contract.
// It has the wheel's kind of std::string, so only plain types cross here.
#pragma once

#include <cstdlib>

#pragma GCC visibility push(default)
namespace ms_double {

// For a test in another process.
inline const char* devices_from_environment() {
  const char* const devices = std::getenv("MS_DOUBLE_DEVICES");
  return devices != nullptr ? devices : "";
}

struct Control {
  // NNRt's devices, split by spaces. One named "CPU..." is no accelerator. As in the real delegate,
  // "NPU_..." takes the whole model, "HIAI_F" refuses a plain one, and any other takes nothing.
  const char* devices = devices_from_environment();
  // The firmware lacks an operator, so that "NPU_..." fails the build.
  bool refuses_graph = std::getenv("MS_DOUBLE_REFUSES") != nullptr;
  // No Kirin was seen to do these two.
  bool leave_first_kernel_on_cpu = false;
  bool silent_callbacks = false;

  int failing_call = 0;  // Counts from 1, among the calls that can fail.
  int calls = 0;
  const char* failed = nullptr;  // The function that was made to fail.
};

Control& control();
// Without those of a model that was built for "NPU_...": destroying that raises SIGTRAP.
int live_handles();
// What the NNRT device of the last build was given: "device", "fp16", "performance", "priority" or
// an extension's key. Empty if nothing.
const char* npu_setting(const char* key);

}  // namespace ms_double
#pragma GCC visibility pop
