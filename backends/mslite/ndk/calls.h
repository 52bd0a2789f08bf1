// Checks and ownership for the NDK's C API.
#pragma once

#include <mindspore/model.h>  // With it come context.h, status.h and tensor.h.

#include <memory>
#include <string>

#include "../codes.h"
#include "nngauge/npu_options.hpp"

namespace mslite {

inline constexpr const char* where_it_logs = "The system log (hilog, tag MS_LITE) says why";
inline std::string where_npu_logs() {
  return nng::npu::where_to_look + std::string(", besides MS_LITE");
}

// The message reads "could not <action>". It has no cause, as the C API writes that only to hilog.
[[noreturn]] inline void fail_to(const std::string& action, const std::string& cause = "",
                                 const std::string& cure = "") {
  throw nng::Error("MindSpore Lite could not " + action + (cause.empty() ? "" : ": ") + cause +
                   ". " + (cure.empty() ? where_it_logs : cure));
}

inline void check(OH_AI_Status status, const char* action, const std::string& cure = "") {
  if (status == OH_AI_STATUS_SUCCESS) return;
  fail_to(action, status_text(static_cast<std::int32_t>(status)), cure);
}

template <class T>
T* required(T* pointer, const char* action) {
  if (pointer == nullptr) fail_to(action);
  return pointer;
}

template <class T, void (*destroy)(T**)>
struct Destroy {
  void operator()(T* handle) const { destroy(&handle); }
};

template <class T, void (*destroy)(T**)>
using Owned = std::unique_ptr<T, Destroy<T, destroy>>;

using DeviceInfo = Owned<void, OH_AI_DeviceInfoDestroy>;

}  // namespace mslite
