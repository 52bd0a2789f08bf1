#include "vulkan.h"

#if NCNN_VULKAN

#include <command.h>
#include <gpu.h>
#include <pipelinecache.h>

#include "files.h"
#include "nngauge/gpu.hpp"
#include "nngauge/gpu_log.hpp"
#include "settings.h"

namespace ncnn_backend {
namespace {

// Older versions of ncnn do not tell their driver's name, and cannot save their shaders.
template <class Info>
nng::gpu::Adapter adapter_of(const Info& info) {
  // Vulkan's numbers for ncnn's: discrete, integrated, virtual, CPU.
  constexpr std::array types{2U, 1U, 3U, 4U};
  const std::uint32_t type = info.type() >= 0 ? types.at(info.type()) : 0;
  if constexpr (requires { info.queryDriverProperties(); }) {
    const auto& driver = info.queryDriverProperties();
    return nng::gpu::vulkan_adapter(info.device_name(), type, info.driver_version(),
                                    driver.driverName, driver.driverInfo);
  } else {
    return nng::gpu::vulkan_adapter(info.device_name(), type, info.driver_version(), "", "");
  }
}

// Calls `compile` with the shaders that the file holds, or else writes them there afterwards.
template <class Shaders, class Call>
void with_saved(Shaders& shaders, const nng::ModelCache& cache, const Call& compile) {
  if constexpr (requires { shaders.save_cache(""); }) {
    if (cache.enabled()) {
      const std::string file = cache.folder() + "/shaders";
      const bool loaded = std::filesystem::exists(file) && shaders.load_cache(file.c_str()) == 0;
      compile();
      if (!loaded) shaders.save_cache(file.c_str());
      return;
    }
  }
  compile();
}

std::vector<nng::gpu::Adapter> adapters() {
  std::vector<nng::gpu::Adapter> found;
  found.reserve(static_cast<std::size_t>(ncnn::get_gpu_count()));
  for (int i = 0; i < ncnn::get_gpu_count(); ++i)
    found.push_back(adapter_of(ncnn::get_gpu_info(i)));
  if (found.empty()) {
    throw nng::Unavailable(std::string("ncnn finds no Vulkan adapter on this machine. ") +
                           nng::gpu::install_a_driver);
  }
  return found;
}

// ncnn prints "vkQueueSubmit failed -4", with Vulkan's code.
nng::gpu::Failures failures() {
  return {
      {"vkAllocateMemory failed", " failed -2\n"},
      {" failed -4\n"},
      {"compile spir-v module failed", "vkCreateComputePipelines failed", "vkQueueSubmit failed",
       "vkWaitForFences failed", "vkCreateBuffer failed", "vkMapMemory failed"}};
}

class VulkanGpu final : public Gpu {
 public:
  VulkanGpu(const nng::Host& host, const nng::LoadRequest& request)
      : host_(host), request_(request), log_(request, stderr, failures()) {
    const std::vector<nng::gpu::Adapter> all = adapters();
    const std::size_t index = nng::gpu::choose(all, request);
    adapter_ = all[index];
    log_.watch([&] { device_ = ncnn::get_gpu_device(static_cast<int>(index)); });
    // With such a one ncnn would run on the CPU, and say nothing.
    if (device_ == nullptr || device_->vkdevice() == nullptr) {
      throw nng::Unavailable("ncnn could not open " + adapter_.name +
                             ". Update its driver, or give another with --option ncnn.adapter");
    }
    shaders_.emplace(device_);
    blobs_.emplace(device_);
    staging_.emplace(device_);
  }

  void load(ncnn::Net& net, const Param& param, const std::function<void()>& infer) override {
    net.set_vulkan_device(device_);
    net.opt.use_vulkan_compute = true;
    net.opt.pipeline_cache = &*shaders_;
    net.opt.blob_vkallocator = net.opt.workspace_vkallocator = &*blobs_;
    net.opt.staging_vkallocator = &*staging_;
    const nng::ModelCache cache(request_,
                                "ncnn " NCNN_VERSION_STRING + adapter_.name + adapter_.driver);
    with_saved(*shaders_, cache, [&] {
      log_.watch([&] {
        ncnn_backend::load(net, param, request_.path);
        if (!net.opt.use_vulkan_compute) throw nng::Error("ncnn did not take " + adapter_.name);
      });
      log_.watch(infer);
    });
    cache.report(host_);
    report(net, param);
  }

  void run(const std::function<void()>& infer) override { log_.watch(infer); }

  ncnn::Mat compute(ncnn::Extractor& extractor, int blob) override {
    ncnn::VkCompute commands(device_);
    ncnn::VkMat result;
    if (extractor.extract(blob, result, commands) != 0 || commands.submit_and_wait() != 0)
      throw nng::Error("ncnn failed on the GPU; check that --shape suits the model");
    return result.shape();
  }

 private:
  void report(const ncnn::Net& net, const Param& param) const {
    nng::gpu::Placement placement;
    for (std::size_t i = 0; i < param.layers.size(); ++i) {
      const std::string& type = param.layers[i].type;
      if (type != "Input" && type != "Split") placement.add(type, net.layers()[i]->support_vulkan);
    }
    if (placement.is_all_cpu()) {
      report_effects(host_, net.opt, param);
    } else {
      report_gpu_effects(host_, net.opt);
    }
    nng::gpu::report(host_, adapter_, placement);
  }

  nng::Host host_;
  nng::LoadRequest request_;
  nng::gpu::Log log_;
  nng::gpu::Adapter adapter_;
  const ncnn::VulkanDevice* device_ = nullptr;
  std::optional<ncnn::PipelineCache> shaders_;
  std::optional<ncnn::VkBlobAllocator> blobs_;
  std::optional<ncnn::VkStagingAllocator> staging_;
};

}  // namespace

void list_adapters(const nng::Host& host) { nng::gpu::list(host, adapters()); }

std::unique_ptr<Gpu> open_gpu(const nng::Host& host, const nng::LoadRequest& request) {
  return std::make_unique<VulkanGpu>(host, request);
}

}  // namespace ncnn_backend

#else

namespace ncnn_backend {

constexpr const char* kNoVulkan =
    "this build of ncnn has no Vulkan. Run `make gpu`, or build your own SDK with NCNN_VULKAN=ON";

void list_adapters(const nng::Host& /*host*/) { throw nng::Unavailable(kNoVulkan); }

std::unique_ptr<Gpu> open_gpu(const nng::Host& /*host*/, const nng::LoadRequest& /*request*/) {
  throw nng::Unavailable(kNoVulkan);
}

}  // namespace ncnn_backend

#endif
