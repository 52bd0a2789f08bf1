// The four outputs of TFLite's detection postprocessing: corners 1 x N x 4 with y before x,
// classes 1 x N, scores 1 x N, and the count of rows that are filled.
#include "accuracy/values.h"
#include "base/error.h"
#include "tasks/box_formats/formats.h"
#include "tensor/long_axes.h"

namespace nngauge {
namespace {

// The corners, the two lists in the model's order, and the count.
std::vector<std::string> choose_ssd(const std::vector<TensorInfo>& references,
                                    const TaskSettings&) {
  std::array<std::vector<std::string>, 3> by_kind;
  for (const TensorInfo& info : references) {
    const bool is_count = info.shape.size() < 2 && long_axes(info.shape).empty();
    const std::size_t unless_count = info.shape.size() == 3 && info.shape[2] == 4 ? 0 : 1;
    by_kind.at(is_count ? 2 : unless_count).push_back(info.name);
  }
  if (by_kind[0].size() != 1 || by_kind[1].size() != 2 || by_kind[2].size() != 1) {
    fail(
        "--decode ssd reads four outputs: corners 1 x N x 4, classes 1 x N, scores 1 x N and a "
        "count. The reference has {}. Check --decode.",
        shapes_text(references));
  }
  return {by_kind[0][0], by_kind[1][0], by_kind[1][1], by_kind[2][0]};
}

Boxes decode_ssd(const std::vector<Tensor>& outputs, double least) {
  const std::vector<double> corners = all_values(outputs[0]);
  std::vector<double> classes = all_values(outputs[1]);
  std::vector<double> scores = all_values(outputs[2]);
  const double filled = value_count(outputs[3]) > 0 ? value_at(outputs[3], 0) : 0;
  const auto rows =
      static_cast<double>(std::min({corners.size() / 4, classes.size(), scores.size()}));
  const auto count = static_cast<std::ptrdiff_t>(std::clamp(filled, 0.0, rows));
  // TensorFlow 1 and 2 give the two lists in opposite orders.
  const auto is_fraction = [](double value) { return value != std::rint(value); };
  if (std::any_of(classes.begin(), classes.begin() + count, is_fraction))
    std::swap(classes, scores);
  Boxes boxes;
  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
    const double* const box = &corners[4 * i];
    if (scores[i] >= least)
      boxes.push_back({box[1], box[0], box[3], box[2], scores[i], std::llround(classes[i])});
  }
  return boxes;
}

}  // namespace

BoxFormat ssd_format() { return {choose_ssd, decode_ssd, true}; }

}  // namespace nngauge
