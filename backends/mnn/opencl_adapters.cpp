#include "opencl_adapters.h"

#include <dlfcn.h>

namespace mnn_backend {
namespace {

constexpr std::uint64_t kGpuType = 4;
constexpr std::uint32_t kName = 0x102B;
constexpr std::uint32_t kDriverVersion = 0x102D;
constexpr std::uint32_t kExtensions = 0x1030;
constexpr std::uint32_t kSharesMemory = 0x1035;

// Phones have it under several names. These are MNN's, in its order.
void* open_library() {
  for (const char* name :
       {"/vendor/lib64/chipsetsdk/libGLES_mali.so", "libOpenCL.so", "libGLES_mali.so", "libmali.so",
        "libOpenCL-pixel.so", "/system/vendor/lib64/libOpenCL.so", "/system/lib64/libOpenCL.so",
        "/system/vendor/lib64/egl/libGLES_mali.so", "/system/lib64/egl/libGLES_mali.so"}) {
    void* const library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (library != nullptr && dlsym(library, "clGetPlatformIDs") != nullptr) return library;
  }
  return nullptr;
}

template <class... Arguments>
bool call(void* library, const char* name, Arguments... arguments) {
  return reinterpret_cast<std::int32_t (*)(Arguments...)>(dlsym(library, name))(arguments...) == 0;
}

nng::gpu::Adapter adapter_of(void* library, void* device) {
  const auto ask = [&](std::uint32_t question) -> std::string {
    std::vector<char> answer(1 << 15);
    call(library, "clGetDeviceInfo", device, question, answer.size() - 1, answer.data(),
         static_cast<std::size_t*>(nullptr));
    return answer.data();
  };
  using nng::gpu::Kind;
  const std::string name = ask(kName);
  return {.name = name,
          .driver = "OpenCL " + ask(kDriverVersion),
          .api = "opencl",
          .kind = nng::gpu::kind_of(name,
                                    ask(kSharesMemory).empty() ? Kind::discrete : Kind::integrated),
          .has_fp16 = ask(kExtensions).find("cl_khr_fp16") != std::string::npos};
}

}  // namespace

std::vector<std::pair<nng::gpu::Adapter, OpenClPlace>> opencl_adapters() {
  constexpr std::uint32_t kMost = 16;
  void* const library = open_library();
  std::array<void*, kMost> platforms{};
  std::uint32_t count = 0;
  if (library == nullptr || !call(library, "clGetPlatformIDs", kMost, platforms.data(), &count))
    return {};
  std::vector<std::pair<nng::gpu::Adapter, OpenClPlace>> found;
  for (std::uint32_t p = 0; p < std::min(count, kMost); ++p) {
    std::array<void*, kMost> devices{};
    std::uint32_t own = 0;
    if (!call(library, "clGetDeviceIDs", platforms.at(p), kGpuType, kMost, devices.data(), &own))
      continue;
    for (std::uint32_t d = 0; d < std::min(own, kMost); ++d)
      found.emplace_back(adapter_of(library, devices.at(d)), OpenClPlace{d, p, count});
  }
  return found;
}

}  // namespace mnn_backend
