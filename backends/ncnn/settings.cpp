#include "settings.h"

#include <cpu.h>

#include <algorithm>
#include <array>
#include <span>

#include "nngauge/gpu.hpp"

namespace ncnn_backend {
namespace {

struct Switch {
  nng::Option option;
  bool ncnn::Option::* flag;
};

constexpr std::array kSwitches{
    Switch{{"winograd", "on", "on|off", "Winograd kernels for 3x3 convolutions"},
           &ncnn::Option::use_winograd_convolution},
    Switch{{"sgemm", "on", "on|off", "Convolutions as matrix products"},
           &ncnn::Option::use_sgemm_convolution},
    Switch{{"packing", "on", "on|off", "Interleave channels for the vector instructions"},
           &ncnn::Option::use_packing_layout},
};
constexpr nng::Option kBatchAxis{
    "batch_axis", "auto", "auto|drop|second|keep",
    "Which axis of an input is the batch: drop is the first, keep none"};

// Older versions of ncnn do not have this flag.
template <class Options>
void turn_off_bf16_packing(Options& options) {
  if constexpr (requires { options.use_bf16_packed; }) options.use_bf16_packed = false;
}

bool computes_in_fp16() {
#if NCNN_ARM82
  return ncnn::cpu_support_arm_asimdhp() != 0;
#elif NCNN_ZFH
  return ncnn::cpu_support_riscv_zfh() != 0;
#else
  return false;
#endif
}

// Armv8.0 has no fp16 arithmetic, but there Gemm keeps its weights, inputs and outputs in fp16.
bool narrows_gemm([[maybe_unused]] const Param& param) {
#if NCNN_VFPV4
  const auto is_gemm = [](const Layer& l) { return l.type == "Gemm"; };
  return ncnn::cpu_support_arm_vfpv4() != 0 &&
         std::any_of(param.layers.begin(), param.layers.end(), is_gemm);
#else
  return false;
#endif
}

// On any processor that can convert to fp16, InnerProduct stores its weights so.
bool narrows_weights([[maybe_unused]] const Param& param) {
#if NCNN_F16C || NCNN_VFPV4
  const auto narrowed = [](const Layer& l) {
    return l.type == "InnerProduct" && l.integer(8) == 0;
  };
  return (ncnn::cpu_support_x86_f16c() != 0 || ncnn::cpu_support_arm_vfpv4() != 0) &&
         std::any_of(param.layers.begin(), param.layers.end(), narrowed);
#else
  return false;
#endif
}

void report_switches(const nng::Host& host, const ncnn::Option& options) {
  host.effect("threads", std::to_string(options.num_threads));
  for (const Switch& s : kSwitches) host.effect(s.option.key, options.*s.flag ? "on" : "off");
}

}  // namespace

void report_options(const nng::Host& host) {
  for (const Switch& s : kSwitches) host.option(s.option);
  host.option(kBatchAxis);
  for (const nng::Option& option : nng::gpu::options) host.option(option);
}

ncnn::Option options_for(const nng::LoadRequest& request) {
  ncnn::Option options;
  options.num_threads = NCNN_HAS_OPENMP != 0 ? request.threads : 1;
  options.use_vulkan_compute = false;
  options.use_fp16_packed = request.fp16;
  options.use_fp16_storage = request.fp16;
  options.use_fp16_arithmetic = request.fp16;
  options.use_fp16_uniform = request.fp16;
  options.use_bf16_storage = false;
  turn_off_bf16_packing(options);
  // The session has pools of its own, because with ncnn's local pool every extracted blob is
  // copied.
  options.use_local_pool_allocator = false;
  for (const Switch& s : kSwitches) options.*s.flag = s.option.in(request) == "on";
  return options;
}

void advise(const nng::Host& host, const nng::LoadRequest& request) {
  const ncnn::Option options = options_for(request);
  const std::string fp16 = nng::literal(request.fp16);
  host.recipe(
      {"static ncnn::PoolAllocator blobs, workspace;  // They outlive the net.", "ncnn::Net net;",
       "net.opt.blob_allocator = &blobs;", "net.opt.workspace_allocator = &workspace;",
       "net.opt.num_threads = " + std::to_string(request.threads) + ";",
       "net.opt.use_fp16_packed = net.opt.use_fp16_storage = " + fp16 + ";",
       "net.opt.use_fp16_arithmetic = " + fp16 + ";",
       "net.opt.use_winograd_convolution = " + nng::literal(options.use_winograd_convolution) + ";",
       "net.opt.use_sgemm_convolution = " + nng::literal(options.use_sgemm_convolution) + ";"});
  if (request.device == "gpu") host.recipe({"net.opt.use_vulkan_compute = true;"});
  // Winograd and sgemm are each slower for some shapes, so it is worth trying without them.
  for (const Switch& s : std::span(kSwitches).first<2>()) host.suggest(s.option, "off");
}

BatchAxis batch_axis_for(const nng::LoadRequest& request) {
  const std::string choice = kBatchAxis.in(request);
  if (choice == "auto") return BatchAxis::kAuto;
  if (choice == "second") return BatchAxis::kSecond;
  return choice == "drop" ? BatchAxis::kDrop : BatchAxis::kKeep;
}

void report_gpu_effects(const nng::Host& host, const ncnn::Option& options) {
  report_switches(host, options);
  const bool fp16 = options.use_fp16_storage || options.use_fp16_packed;
  host.effect("precision", fp16 ? "fp16" : "fp32");
  if (!fp16) return;
  host.effect("fp16_arithmetic", options.use_fp16_arithmetic ? "on" : "off");
  if (!options.use_fp16_arithmetic)
    host.note("this adapter has no fp16 arithmetic, so ncnn stores fp16 and computes in fp32");
}

void report_effects(const nng::Host& host, const ncnn::Option& options, const Param& param) {
  host.effect("device", "cpu");
  report_switches(host, options);
  // OpenMP's threads inherit the mode of the host's thread, which starts them.
  host.effect("denormals", "flushed");

  const bool fp16 = options.use_fp16_storage && computes_in_fp16();
  const bool gemm_alone = options.use_fp16_storage && !fp16 && narrows_gemm(param);
  host.effect("precision", fp16 || gemm_alone ? "fp16" : "fp32");
  if (gemm_alone) {
    host.effect("fp16_layers", "Gemm");
    host.note(
        "this processor has no fp16 arithmetic, so ncnn keeps only Gemm's weights, inputs and "
        "outputs in fp16; a later one rounds in every layer");
  }
  if (options.use_fp16_storage && !fp16 && narrows_weights(param)) {
    host.effect("fp16_weights", "InnerProduct");
    if (!gemm_alone)
      host.note("ncnn computes in fp32 on this processor, but keeps InnerProduct weights in fp16");
  }
}

}  // namespace ncnn_backend
