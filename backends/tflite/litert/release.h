// Tells whether the loaded libLiteRt.so is the release that api.h declares. In another release a
// function of the same name may take other arguments, so that one must not be called.
#pragma once

#include <dlfcn.h>

#include <cstddef>
#include <string>

#include "nngauge/values.hpp"

namespace nng::tfl {

// LiteRT has no call that gives its version, and no build id. But it exports a table of its whole
// C API, which grows with each release: 2.1.6 has none, 2.2.0 has 165 entries on x86-64 and on
// AArch64, 2.3.0 has 169, and 2.4.1 has 183.
inline constexpr const char* kDeclaredRelease = "2.2.0";
inline constexpr std::size_t kDeclaredTableSize = 165;

// dladdr names a symbol for the addresses inside it alone, so it shows where the table ends.
inline std::size_t api_table_size(void* library) {
  const auto* const table = static_cast<const char*>(dlsym(library, "kLiteRtRuntimeBuiltin"));
  if (table == nullptr) return 0;
  std::size_t size = 0;
  Dl_info found{};
  while (dladdr(table + size * sizeof(void*), &found) != 0 && found.dli_saddr == table) ++size;
  return size;
}

// The path under which it was loaded.
inline std::string library_file() {
  void* const library = dlopen("libLiteRt.so", RTLD_LAZY | RTLD_NOLOAD);
  Dl_info file{};
  const bool named =
      library != nullptr && dladdr(dlsym(library, "LiteRtCreateEnvironment"), &file) != 0;
  if (library != nullptr) dlclose(library);
  return named ? file.dli_fname : "libLiteRt.so";
}

// Gives the cause and the cure, or an empty text for the declared release. It calls none of LiteRT.
inline std::string release_mismatch() {
  void* const library = dlopen("libLiteRt.so", RTLD_LAZY | RTLD_NOLOAD);
  if (library == nullptr) return "libLiteRt.so is not loaded. Build nngauge again";
  const std::size_t size = api_table_size(library);
  dlclose(library);
  if (size == kDeclaredTableSize) return "";
  return library_file() + " is not LiteRT " + kDeclaredRelease + ": its API table has " +
         std::to_string(size) + " entries, not " + std::to_string(kDeclaredTableSize) +
         ". Use that release, or build nngauge with this one's headers in the include/ folder of "
         "NNGAUGE_TFLITE_ROOT (docs/backends.md)";
}

// With the SDK's own headers there are no declarations of ours, and so nothing to check.
inline void require_declared_release() {
#ifndef NNGAUGE_TFLITE_HEADERS
  static const std::string mismatch = release_mismatch();
  if (!mismatch.empty()) throw Unavailable(mismatch);
#endif
}

}  // namespace nng::tfl
