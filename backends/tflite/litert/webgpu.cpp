#include "webgpu.h"

#include "nngauge/vulkan_adapters.hpp"
#include "release.h"

namespace nng::tfl {
namespace {

constexpr const char* kAccelerator = "libLiteRtWebGpuAccelerator.so";

gpu::Failures failures() {
  return {{"Out of memory", "VK_ERROR_OUT_OF_DEVICE_MEMORY", "VK_ERROR_OUT_OF_HOST_MEMORY"},
          {"VK_ERROR_DEVICE_LOST", "is lost", "was lost"},
          {"Validation error", "Internal error"}};
}

std::string quoted(const std::string& text) {
  if (text.find_first_of("\"\n") != std::string::npos)
    throw Error("LiteRT cannot take the folder " + text + ". Give tflite.cache_dir a plainer name");
  return '"' + text + '"';
}

// Its log alone tells. A process has one device, and the line comes only when that is made.
const std::string& adapter_in_use(const std::string& printed) {
  static std::string name;
  const std::string start = "Selected adapter: ";
  if (const std::size_t at = printed.rfind(start); at != std::string::npos)
    name = printed.substr(at + start.size(), printed.find(", arch=", at) - at - start.size());
  return name;
}

}  // namespace

std::string accelerator_folder() {
  // plan.cpp declares what it calls, also beside an SDK's headers.
  if (const std::string mismatch = release_mismatch(); !mismatch.empty())
    throw Unavailable(std::string("the GPU needs LiteRT ") + kDeclaredRelease + ". Run `make gpu`");
  const std::filesystem::path folder = std::filesystem::path(library_file()).parent_path();
  if (!std::filesystem::exists(folder / kAccelerator))
    throw Unavailable(std::string("this build lacks LiteRT's ") + kAccelerator +
                      ". Run `make gpu`");
  return folder;
}

void list_adapters(const Host& host) {
  accelerator_folder();
  gpu::list(host, gpu::vulkan_adapters());
}

WebGpu::WebGpu(const LoadRequest& request)
    : log_(request, stderr, failures()),
      adapters_(gpu::vulkan_adapters()),
      wanted_(gpu::choose(adapters_, request)),
      is_named_(gpu::is_named(request)) {
  if (request.observe == NNG_OBSERVE_OPERATORS) {
    throw Unavailable(
        "LiteRT gives no operator times on a GPU. Profile it with --device cpu, or its ncnn port "
        "on the GPU");
  }
  const gpu::Adapter& wanted = adapters_[wanted_];
  use.fp16 = request.fp16;
  use.cache.emplace(request,
                    std::string("tflite ") + kDeclaredRelease + wanted.name + wanted.driver);
}

std::string WebGpu::options() const {
  // Its default is fp16.
  std::string toml = use.fp16 ? "precision = 1\n" : "precision = 2\n";
  // With a low priority it prefers an integrated GPU.
  if (is_named_ && adapters_[wanted_].kind == gpu::Kind::integrated) toml += "priority = 1\n";
  if (use.cache->enabled()) {
    toml += "serialize_program_cache = true\nserialization_dir = " + quoted(use.cache->folder()) +
            "\nmodel_cache_key = " + quoted(use.cache->tag()) + '\n';
  }
  return toml;
}

void WebGpu::load(const std::function<void()>& compile) {
  std::optional<gpu::PutFirst> first;
  if (is_named_) first.emplace(adapters_, wanted_);
  std::optional<Error> refusal;
  const std::string printed = log_.watch([&] {
    try {
      compile();
    } catch (const Error& error) {
      refusal = error;
    }
  });
  const std::string& wanted = adapters_[wanted_].name;
  const std::string& taken = adapter_in_use(printed);
  if (printed.find("No adapters found") != std::string::npos) {
    throw Unavailable(
        "LiteRT cannot use " + wanted +
        ", which lacks something that WebGPU needs. Update its driver, or with no GPU use "
        "SwiftShader (docs/gpu.md)");
  }
  if (refusal && printed.find("dynamic-sized") != std::string::npos) {
    throw Error(
        "LiteRT's GPU takes no model that works out a size while it runs, as with SHAPE before "
        "RESHAPE. Convert it again with fixed input shapes, as `nngauge convert --shape` does, or "
        "use --device cpu");
  }
  if (refusal) throw Error(std::string(refusal->what()) + " for the GPU; use --device cpu");
  if (is_named_ && taken != wanted) throw gpu::took_another("LiteRT", taken, wanted);
  const auto found = std::find_if(adapters_.begin(), adapters_.end(),
                                  [&](const gpu::Adapter& one) { return one.name == taken; });
  if (found == adapters_.end())
    throw Error("LiteRT did not say which of Vulkan's adapters it took. Run `make gpu` again");
  use.adapter = *found;
  use.adapter.api = "webgpu";
}

}  // namespace nng::tfl
