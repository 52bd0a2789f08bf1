// 1 x N x (5 + classes): the centre, the size, the objectness and each class's score.
#include "accuracy/values.h"
#include "tasks/box_formats/formats.h"

namespace nngauge {

BoxFormat yolov5_format() {
  const auto choose = [](const std::vector<TensorInfo>& references, const TaskSettings& settings) {
    const auto fits = [](const TensorInfo& info) { return table_size(info).second >= 6; };
    return std::vector{choose_one(references, settings, fits, "1 x N x (5 + classes)")};
  };
  const auto decode = [](const std::vector<Tensor>& outputs, double least) {
    const auto width = static_cast<std::size_t>(outputs[0].info.shape.back());
    std::vector<double> row(width);
    Boxes boxes;
    for (std::size_t first = 0; first < value_count(outputs[0]); first += width) {
      read_values(outputs[0], first, std::span(row));
      add_anchor(boxes, {row[0], row[1], row[2], row[3]}, std::span(row).subspan(5), row[4], least);
    }
    return boxes;
  };
  return {choose, decode};
}

}  // namespace nngauge
