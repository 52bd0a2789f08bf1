#include "jobs/recipe.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace nngauge {
namespace {

using Lines = std::vector<std::string>;

std::string option(const Case& item, const std::string& key, const char* usual) {
  return item.options.contains(key) ? item.options.at(key) : usual;
}

std::string capitals(std::string text) {
  std::transform(text.begin(), text.end(), text.begin(),
                 [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
  return text;
}

Lines ort(const Case& item) {
  return {"Ort::SessionOptions options;",
          fmt::format("options.SetIntraOpNumThreads({});", item.threads),
          fmt::format("options.SetGraphOptimizationLevel(ORT_ENABLE_{});",
                      capitals(option(item, "optimization", "all"))),
          R"(options.AddConfigEntry("session.set_denormal_as_zero", "1");)",
          fmt::format(R"(options.AddConfigEntry("session.force_spinning_stop", "{:d}");)",
                      option(item, "spinning", "") != "always")};
}

Lines ncnn(const Case& item, bool fp16) {
  return {
      "static ncnn::PoolAllocator blobs, workspace;  // They outlive the net.",
      "ncnn::Net net;",
      "net.opt.blob_allocator = &blobs;",
      "net.opt.workspace_allocator = &workspace;",
      fmt::format("net.opt.num_threads = {};", item.threads),
      fmt::format("net.opt.use_fp16_packed = net.opt.use_fp16_storage = {};", fp16),
      fmt::format("net.opt.use_fp16_arithmetic = {};", fp16),
      fmt::format("net.opt.use_winograd_convolution = {};", option(item, "winograd", "on") == "on"),
      fmt::format("net.opt.use_sgemm_convolution = {};", option(item, "sgemm", "on") == "on")};
}

Lines mnn(const Case& item, bool fp16) {
  return {
      "MNN::BackendConfig backend;",
      fmt::format("backend.precision = MNN::BackendConfig::Precision_{};", fp16 ? "Low" : "High"),
      fmt::format("backend.memory = MNN::BackendConfig::Memory_{};",
                  option(item, "memory", "") == "low" ? "Low" : "Normal"),
      "MNN::ScheduleConfig config;",
      "config.type = MNN_FORWARD_CPU;",
      fmt::format("config.numThread = {};", item.threads),
      "config.backendConfig = &backend;"};
}

Lines tflite(const Case& item, bool fp16) {
  Lines lines{
      "TfLiteXNNPackDelegateOptions xnnpack = TfLiteXNNPackDelegateOptionsDefault();",
      fmt::format("xnnpack.num_threads = {};", item.threads),
      "TfLiteInterpreterOptions* options = TfLiteInterpreterOptionsCreate();",
      fmt::format("TfLiteInterpreterOptionsSetNumThreads(options, {});", item.threads),
      "TfLiteInterpreterOptionsAddDelegate(options, TfLiteXNNPackDelegateCreate(&xnnpack));"};
  if (fp16)
    lines.insert(lines.begin() + 1, "xnnpack.flags |= TFLITE_XNNPACK_DELEGATE_FLAG_FORCE_FP16;");
  return lines;
}

Lines mslite(const Case& item, bool fp16) {
  Lines lines{"OH_AI_ContextHandle context = OH_AI_ContextCreate();",
              fmt::format("OH_AI_ContextSetThreadNum(context, {});", item.threads)};
  if (item.device == "npu") {
    lines.insert(lines.end(),
                 {"OH_AI_DeviceInfoHandle npu = "
                  "OH_AI_CreateNNRTDeviceInfoByType(OH_AI_NNRTDEVICE_ACCELERATOR);",
                  fmt::format("OH_AI_DeviceInfoSetEnableFP16(npu, {});", fp16),
                  fmt::format("OH_AI_DeviceInfoSetPerformanceMode(npu, OH_AI_PERFORMANCE_{});",
                              capitals(option(item, "performance_mode", "none"))),
                  "OH_AI_ContextAddDeviceInfo(context, npu);"});
  }
  lines.insert(lines.end(),
               {"OH_AI_DeviceInfoHandle cpu = OH_AI_DeviceInfoCreate(OH_AI_DEVICETYPE_CPU);",
                fmt::format("OH_AI_DeviceInfoSetEnableFP16(cpu, {});", fp16),
                "OH_AI_ContextAddDeviceInfo(context, cpu);"});
  return lines;
}

Lines hiai(const Case& item, bool fp16) {
  return {fmt::format("OH_NNCompilation_EnableFloat16(compilation, {});", fp16),
          fmt::format("OH_NNCompilation_SetPerformanceMode(compilation, OH_NN_PERFORMANCE_{});",
                      capitals(option(item, "performance_mode", "none"))),
          fmt::format("HMS_HiAIOptions_SetBandMode(compilation, HIAI_BANDMODE_{});",
                      capitals(option(item, "band_mode", "normal"))),
          "HMS_HiAIOptions_SetFallbackMode(compilation, HIAI_FALLBACK_DISABLED);"};
}

}  // namespace

std::vector<std::string> recipe_for(const Case& item) {
  const bool fp16 = item.precision == Precision::fp16;
  if (item.backend == "ort") return ort(item);
  if (item.backend == "ncnn") return ncnn(item, fp16);
  if (item.backend == "mnn") return mnn(item, fp16);
  if (item.backend == "tflite") return tflite(item, fp16);
  return item.backend == "mslite" ? mslite(item, fp16) : hiai(item, fp16);
}

}  // namespace nngauge
