#include "result/case.h"

#include <algorithm>

#include "base/text.h"

namespace nngauge {

std::string settings_text(const CaseLabel& label) {
  std::vector<std::string> words{label.backend};
  if (label.device) words.push_back(*label.device);
  if (const auto& threads = label.threads) {
    words.push_back(*threads + (threads == "1" ? " thread" : " threads"));
  }
  for (const auto& word : {label.precision, label.shapes, label.options}) {
    if (word && !word->empty()) words.push_back(*word);
  }
  return join(words, ", ");
}

std::optional<double> largest_error(const CaseResult& item) {
  std::optional<double> error;
  if (!item.accuracy) return error;
  for (const OutputAccuracy& output : item.accuracy->outputs)
    error = std::max(error, output.rel_l2);
  return error;
}

std::vector<Message> doubts_of(const Accuracy& accuracy) {
  std::vector<Message> doubts;
  if (accuracy.doubt) doubts.push_back(*accuracy.doubt);
  if (accuracy.task && accuracy.task->verdict == Verdict::unproven)
    doubts.push_back(accuracy.task->cause);
  for (const OutputAccuracy& output : accuracy.outputs) {
    if (output.verdict == Verdict::unproven && output.cause) doubts.push_back(*output.cause);
  }
  return doubts;
}

std::vector<std::size_t> input_sizes(const CaseResult& item) {
  std::vector<std::size_t> sizes;
  sizes.reserve(item.inputs.size());
  for (const TensorInfo& input : item.inputs) sizes.push_back(element_count(input.shape));
  std::sort(sizes.begin(), sizes.end());
  return sizes;
}

Notes notes_of(const CaseResult& item) {
  Notes notes = item.notes;
  if (item.accuracy) add_all(notes, item.accuracy->notes);
  return notes;
}

}  // namespace nngauge
