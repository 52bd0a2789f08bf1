#include "refusal.h"

#include <algorithm>
#include <sstream>

#include "calls.h"
#include "formats/mapped_file.h"

namespace mslite {
namespace {

bool is_dynamic(const nng::TensorInfo& input) {
  return !input.ranked || std::count(input.shape.begin(), input.shape.end(), -1) > 0;
}

void add_sentence(std::string& text, const std::string& more) {
  text += (text.empty() || more.empty() ? "" : " ") + more;
}

// The C API does not tell the engine's version. nngauge's own converter is 2.0.
std::string about_converter(std::string_view bytes) {
  const std::string writer = ms_writer(bytes);
  std::istringstream words(writer.substr(writer.rfind(' ') + 1));
  std::pair version{0, 0};
  char dot = 0;
  words >> version.first >> dot >> version.second;
  if (version <= std::pair{2, 0}) return "";
  return writer +
         " wrote this file, and a converter must not be newer than the device's engine, which was "
         "2.7.0 at API 26. If it is, convert the model with `nngauge convert --to ms`.";
}

// The delegate expands quantised weights to float32 before NNRt weighs the model.
std::string about_size(const ModelFile& file, std::uint64_t file_bytes) {
  std::uint64_t bytes = 0;
  for (const auto& [stored, values] : file.weights.tensors)
    bytes += values * (stored == NNG_FP16 ? 2 : 4);
  bytes = std::max(bytes, file_bytes);
  if (bytes <= nng::npu::most_free_bytes) return "";
  return nng::npu::about_authentication(bytes) +
         (file.weights.coarsest == NNG_FP16
              ? " Its weights are fp16 already, so split it."
              : " Quantised weights count as float32, so store them as fp16, or split the model.");
}

}  // namespace

std::string npu_obstacles(const ModelFile& file) {
  std::string text;
  if (const std::vector<std::string>& names = file.above_four_dimensions; !names.empty()) {
    text = "Kirin NPUs refuse tensors of more than four dimensions, and this model has " +
           std::to_string(names.size()) + ", such as '" + names[0] +
           "'. Reshape them to four or fewer in the source model.";
  }
  if (std::any_of(file.inputs.begin(), file.inputs.end(), is_dynamic) ||
      file.operators.contains("Shape")) {
    add_sentence(text,
                 "The NNRT delegate can neither resize inputs nor compute sizes: convert the model "
                 "with fixed input shapes.");
  }
  return text;
}

std::string explain_refusal(const std::string& path, const ModelFile& file, bool on_npu) {
  const formats::MappedFile mapped(path.c_str());
  std::string text = about_converter(mapped.bytes());
  if (on_npu) {
    add_sentence(text, about_size(file, mapped.bytes().size()));
    add_sentence(text, npu_obstacles(file));
    if (file.weights.coarsest == NNG_FP16)
      add_sentence(text, "The delegate refuses some models with fp16 weights; try fp32 ones.");
    add_sentence(text,
                 "The NPU takes the whole graph or none of it, and the CPU takes over nothing. "
                 "`nngauge convert --to ms --device npu` rewrites what an NPU is known to refuse, "
                 "and --device cpu runs the model as it is.");
  }
  add_sentence(text, on_npu ? where_npu_logs() : where_it_logs);
  return text;
}

}  // namespace mslite
