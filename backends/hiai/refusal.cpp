#include "refusal.h"

#include "api.h"
#include "nngauge/npu_options.hpp"

namespace hiai {
namespace {

constexpr const char* fp32_weights = "`nngauge convert --to om --variants fp32`";

// The check compiles the model, so it must never be part of a load that is timed.
bool is_incompatible(const OmFile& file) {
  return cann().incompatible.exists() &&
         cann().incompatible.unchecked(file.bytes.data(), file.bytes.size()) != 0;
}

// CANN Kit's CPU library cannot compute with fp16 weights.
std::string about_operators(const OmFile& file, const Attempt& attempt) {
  if (attempt.allows_cpu) {
    if (!has_fp16_weights(file)) return "";
    return std::string(
               "This file has fp16 weights, with which CANN Kit cannot compute on the CPU; "
               "convert it with ") +
           fp32_weights + ". ";
  }
  std::string text =
      "If the NPU lacks an operator, the log names the first such one. Replace it, or let the CPU "
      "run it with --option hiai.fallback=on";
  if (has_fp16_weights(file)) {
    text += std::string(", after converting with ") + fp32_weights +
            ": the CPU cannot compute with this file's fp16 weights";
  }
  return text + ". ";
}

}  // namespace

std::string explain_refusal(const OmFile& file, const Attempt& attempt, Code code) {
  if (file.for_ascend) {
    return "This model is for an Ascend chip; convert it for Kirin with `nngauge convert --to "
           "om`. ";
  }
  if (!attempt.cache_folder.empty() &&
      (code == Code::invalid_parameter || code == Code::invalid_file)) {
    return "The cache may be damaged or newer than cache_version; delete " + attempt.cache_folder +
           ". ";
  }
  if (attempt.built && attempt.records) {
    return "Some phones construct no executor while CANN Kit profiles or dumps. If a plain "
           "`nngauge run` works, that is the cause: time parts of the model as models of their "
           "own, or profile on another device. ";
  }
  std::string text;
  if (!attempt.built && code == Code::failed && file.bytes.size() > nng::npu::most_free_bytes) {
    text = nng::npu::about_authentication(file.bytes.size()) +
           (has_fp16_weights(file)
                ? " Its weights are fp16 already, so split it, or quantise it with Huawei's dopt. "
                : " Halve it with `nngauge convert --to om --variants fp16`, or split it. ");
  }
  if (!file.graph_is_readable)
    return text + "The file may be damaged, encrypted or not an .om model. ";
  if (file.has_open_shapes) {
    text +=
        "Its input sizes are open, which a device may refuse; convert it with a fixed --shape. ";
  }
  if (is_incompatible(file)) {
    text += "CANN Kit calls this model incompatible with this device. ";
    if (file.compiled_for.contains("npu")) {
      return text +
             "It is compiled for one chip, which `nngauge inspect` shows. Convert it for this one "
             "with `nngauge convert --to om --chip NAME`, such as Kirin9020, and with tools that "
             "are no newer than the device's CANN Kit. ";
    }
  }
  return text + about_operators(file, attempt);
}

}  // namespace hiai
