#include "library.h"

#include <dlfcn.h>

#include <array>

#include "nngauge/npu_options.hpp"

namespace hiai {
namespace {

std::string code_text(Code code) {
  constexpr std::array names{"SUCCESS",
                             "FAILED",
                             "INVALID_PARAMETER",
                             "MEMORY_ERROR",
                             "OPERATION_FORBIDDEN",
                             "NULL_PTR",
                             "INVALID_FILE",
                             "UNAVAILABLE_DEVICE",
                             "INVALID_PATH",
                             "TIMEOUT",
                             "UNSUPPORTED",
                             "CONNECTION_EXCEPTION",
                             "SAVE_CACHE_EXCEPTION",
                             "DYNAMIC_SHAPE",
                             "UNAVAILABLE_DEVICE"};
  const auto index = static_cast<std::size_t>(code);
  const std::string number = "code " + std::to_string(static_cast<int>(code));
  return index < names.size() ? number + ", " + names.at(index) : number;
}

std::string failure_text(const char* function, Code code, const std::string& sentences) {
  return function + (code == Code::success ? " failed. " : " failed (" + code_text(code) + "). ") +
         sentences + nng::npu::where_to_look;
}

}  // namespace

Library::Library(const std::string& file) : handle_(dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ != nullptr) return;
  failure_ = dlerror();
  // An app finds this folder by itself; a command-line program does not.
  handle_ = dlopen(("/system/lib64/ndk/" + file).c_str(), RTLD_NOW | RTLD_LOCAL);
}

void* Library::find(const char* name) const {
  return handle_ != nullptr ? dlsym(handle_, name) : nullptr;
}

void Library::require() const {
  if (handle_ != nullptr) return;
  throw nng::Unavailable("it needs a HarmonyOS device with a Kirin NPU (" + failure_ + ")");
}

CallError::CallError(const char* function, Code returned)
    : Error(failure_text(function, returned, "")), call(function), code(returned) {}

nng::Error CallError::with(const std::string& sentences) const {
  return nng::Error(failure_text(call, code, sentences));
}

void throw_missing(const char* function) {
  throw nng::Unavailable(std::string("this system has no ") + function +
                         "; a later HarmonyOS version is needed");
}

}  // namespace hiai
