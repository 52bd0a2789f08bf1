#include "jobs/tensor.h"

#include "accuracy/summary.h"
#include "base/error.h"
#include "inputs/tensor_file.h"

namespace nngauge {

Result run_job(const TensorSettings& settings, const Conditions&, const Control&) {
  Result result;
  const std::string& source = settings.from.source.text;
  const auto& destination = settings.destination;
  const std::vector<Tensor> tensors = read_as_wanted(settings.from, result.notes);
  if (destination && !settings.overwrite && std::filesystem::is_regular_file(*destination)) {
    fail(
        "{}: this file is there already, so it is kept. Name another, or give --overwrite. To set "
        "two "
        "tensors against each other, use `nngauge compare`.",
        *destination);
  }
  if (destination && tensors.size() != 1) {
    fail("{}: it holds {} tensors, and {} takes one. Name a file with one tensor.", source,
         tensors.size(), *destination);
  }
  auto& summaries = result.findings.emplace<Tensors>().tensors;
  for (const Tensor& tensor : tensors) {
    if (destination) write_tensor(*destination, tensor);
    summaries.push_back(summary_of(tensor, destination.value_or(source), settings.offset));
  }
  return result;
}

}  // namespace nngauge
