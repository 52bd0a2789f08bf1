// The wheel's runtime is built for servers, where models share their packed weights. It looks them
// up by their address in the file, so it cannot load weights that it has first widened from int8.
// A phone's build takes new memory for them, and so does this, where the look-up fails.
#include <dlfcn.h>

#include <cstdlib>

// The runtime calls this through its symbol table, in which the plug-in comes first.
namespace mindspore::lite {
// NOLINTNEXTLINE(misc-use-internal-linkage): it must be seen from outside.
struct __attribute__((visibility("default"))) PackWeightManager {
  void* GetPackData(const void* weights, std::size_t size, bool* is_packed);
};

void* PackWeightManager::GetPackData(const void* weights, std::size_t size, bool* is_packed) {
  using Own = void* (*)(PackWeightManager*, const void*, std::size_t, bool*);
  static const auto own = reinterpret_cast<Own>(
      dlsym(RTLD_NEXT, "_ZN9mindspore4lite17PackWeightManager11GetPackDataEPKvmPb"));
  if (void* const shared = own(this, weights, size, is_packed)) return shared;
  constexpr std::size_t alignment = 64;
  *is_packed = false;
  return std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

}  // namespace mindspore::lite
