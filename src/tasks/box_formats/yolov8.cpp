// 1 x (4 + classes) x N: the centre, the size and each class's score.
#include "accuracy/values.h"
#include "tasks/box_formats/formats.h"

namespace nngauge {

BoxFormat yolov8_format() {
  const auto choose = [](const std::vector<TensorInfo>& references, const TaskSettings& settings) {
    const auto fits = [](const TensorInfo& info) { return table_size(info).first >= 5; };
    return std::vector{choose_one(references, settings, fits, "1 x (4 + classes) x N")};
  };
  const auto decode = [](const std::vector<Tensor>& outputs, double least) {
    const Shape& shape = outputs[0].info.shape;
    Boxes boxes;
    for_each_row({outputs[0], outputs[0]}, axis_of(shape, shape.size() - 2),
                 [&](std::span<const double> anchor, auto) {
                   add_anchor(boxes, {anchor[0], anchor[1], anchor[2], anchor[3]},
                              anchor.subspan(4), 1, least);
                 });
    return boxes;
  };
  return {choose, decode};
}

}  // namespace nngauge
