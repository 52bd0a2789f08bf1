// libhiai_foundation.so. Loading it adds the device HIAI_F.
#include "double.h"

using namespace npu_double;

namespace {
[[gnu::constructor]] void add_device() { state().devices[offline_id] = "HIAI_F"; }
}  // namespace

extern "C" {

const char* HMS_HiAI_GetVersion() { return "110.636.120.010 (test double)"; }

int HMS_HiAICompatibility_CheckFromBuffer(const void* bytes, size_t size) {
  return compiles({static_cast<const char*>(bytes), size}, false) ? 0 : 1;
}

Code HMS_HiAIOptions_SetBandMode(Compilation* compilation, int mode) {
  return set(compilation, __func__, mode);
}
Code HMS_HiAIOptions_SetFallbackMode(Compilation* compilation, int mode) {
  return set(compilation, __func__, mode);
}

// Kept as digits, each one more than its device: 12 is the NPU, then the CPU.
Code HMS_HiAIOptions_SetModelDeviceOrder(Compilation* compilation, const int* devices,
                                         size_t count) {
  int digits = 0;
  for (size_t i = 0; i < count; ++i) digits = digits * 10 + devices[i] + 1;
  return set(compilation, __func__, digits);
}

Code HMS_HiAIOptions_SetInputTensorShapes(Compilation* compilation, Desc** descs, size_t count) {
  live(compilation).input_shapes.assign(descs, descs + count);
  return set(compilation, __func__, 1);
}

#ifndef API_11
Code HMS_HiAIOptions_SetOmOptions(Compilation* compilation, int type, const char* folder) {
  live(compilation).record_folder = folder;
  return set(compilation, __func__, type);
}
#endif
}
