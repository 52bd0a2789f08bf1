#include <net.h>

#include "bare.h"

void with_runtime(Task& task, const std::function<void(const Inference&)>& use) {
  ncnn::UnlockedPoolAllocator blobs;
  ncnn::PoolAllocator workspace;
  ncnn::Net net;
  net.opt.num_threads = 1;
  net.opt.blob_allocator = &blobs;
  net.opt.workspace_allocator = &workspace;
  net.opt.use_fp16_packed = net.opt.use_fp16_storage = net.opt.use_fp16_arithmetic = false;
#if NCNN_VULKAN
  if (task.on_gpu) {
    net.opt.use_vulkan_compute = true;
    net.opt.use_fp16_uniform = false;
    net.opt.blob_vkallocator = ncnn::get_gpu_device()->acquire_blob_allocator();
    net.opt.workspace_vkallocator = net.opt.blob_vkallocator;
    net.opt.staging_vkallocator = ncnn::get_gpu_device()->acquire_staging_allocator();
  }
#endif
  net.load_param(task.model.c_str());
  net.load_model((task.model.substr(0, task.model.rfind('.')) + ".bin").c_str());
  const auto size = [&](int from_end) { return static_cast<int>(task.shape.end()[-from_end]); };
  const ncnn::Mat input(size(1), size(2), size(3), task.input.data());
  std::vector<ncnn::Mat> outputs(task.output_names.size());
  use([&] {
    ncnn::Extractor extractor = net.create_extractor();
    extractor.input(task.input_name.c_str(), input);
    for (std::size_t i = 0; i < outputs.size(); ++i)
      extractor.extract(task.output_names[i].c_str(), outputs[i]);
    return outputs[0][0];
  });
}
