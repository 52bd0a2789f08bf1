#include "os/library.h"

#include <dlfcn.h>

#include "base/error.h"

namespace nngauge::os {

void* load_symbol(const std::filesystem::path& library, const char* name) {
  // Lazy, because MNN's library names Python functions that it never calls.
  void* handle = dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* symbol = handle != nullptr ? dlsym(handle, name) : nullptr;
  if (symbol == nullptr) fail("{}", dlerror());
  return symbol;
}

}  // namespace nngauge::os
