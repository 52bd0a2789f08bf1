// N x 6: x1, y1, x2, y2, score and class.
#include "accuracy/values.h"
#include "tasks/box_formats/formats.h"

namespace nngauge {

Boxes boxes_in_rows(std::span<const double> values, double least) {
  Boxes boxes;
  for (; values.size() >= 6; values = values.subspan(6)) {
    if (values[4] < least) continue;
    boxes.push_back(
        {values[0], values[1], values[2], values[3], values[4], std::llround(values[5])});
  }
  return boxes;
}

BoxFormat rows_format() {
  const auto choose = [](const std::vector<TensorInfo>& references, const TaskSettings& settings) {
    const auto fits = [](const TensorInfo& info) { return table_size(info).second == 6; };
    return std::vector{choose_one(references, settings, fits, "N x 6")};
  };
  const auto decode = [](const std::vector<Tensor>& outputs, double least) {
    return boxes_in_rows(all_values(outputs[0]), least);
  };
  return {choose, decode, true};
}

}  // namespace nngauge
