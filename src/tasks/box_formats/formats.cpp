#include "tasks/box_formats/formats.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "tensor/long_axes.h"

namespace nngauge {

BoxFormat box_format(const TaskSettings& settings, double timeout_s, const Control& control) {
  const std::vector<std::pair<std::string, BoxFormat (*)()>> formats{{"yolov5", yolov5_format},
                                                                     {"yolov8", yolov8_format},
                                                                     {"rows", rows_format},
                                                                     {"split", split_format},
                                                                     {"ssd", ssd_format}};
  const std::string given = settings.decode.value_or("");
  if (is_script(given)) return script_format(given, timeout_s, control);
  std::vector<std::string> names;
  for (const auto& [name, make] : formats) {
    if (lower_case(trim(given)) == name) return make();
    names.emplace_back(name);
  }
  fail("{} Give --decode one of {}, or a script that ends in .py.",
       settings.decode ? "--decode " + given + ": this is no box format."
                       : "--task boxes must know how the outputs become boxes.",
       join(names, ", "));
}

std::pair<std::int64_t, std::int64_t> table_size(const TensorInfo& info) {
  const Shape& shape = info.shape;
  if (shape.size() < 2 || !long_axes({shape.begin(), shape.end() - 2}).empty()) return {-1, -1};
  return {shape[shape.size() - 2], shape.back()};
}

void add_anchor(Boxes& boxes, const std::array<double, 4>& centre_and_size,
                std::span<const double> scores, double objectness, double least) {
  const auto [x, y, width, height] = centre_and_size;
  const auto top = std::max_element(scores.begin(), scores.end()) - scores.begin();
  for (std::int64_t label = 0; label < std::ssize(scores); ++label) {
    const double score = objectness * scores[static_cast<std::size_t>(label)];
    if (score < least) continue;
    boxes.push_back(
        {x - width / 2, y - height / 2, x + width / 2, y + height / 2, score, label, label != top});
  }
}

}  // namespace nngauge
