// How a detector's outputs become candidate boxes. Each format is one file here, and one line in
// formats.cpp.
#pragma once

#include "tasks/box.h"
#include "tasks/task.h"

namespace nngauge {

struct BoxFormat {
  std::function<std::vector<std::string>(const std::vector<TensorInfo>&, const TaskSettings&)>
      choose;
  // Of the outputs that `choose` named, in that order. It may leave out scores below `least`.
  std::function<Boxes(const std::vector<Tensor>& outputs, double least)> decode;
  bool is_list = false;  // The number of rows is that of the detections.
};

// What --decode names. An unknown name, or a script that does not load, is a UserError.
BoxFormat box_format(const TaskSettings& settings, double timeout_s, const Control& control);

BoxFormat yolov5_format();
BoxFormat yolov8_format();
BoxFormat rows_format();
BoxFormat split_format();
BoxFormat ssd_format();
BoxFormat script_format(const std::string& path, double timeout_s, const Control& control);

// The last two sizes of a tensor that has no other axis longer than 1; else {-1, -1}.
std::pair<std::int64_t, std::int64_t> table_size(const TensorInfo& info);

// One candidate for each class of an anchor whose box is given by its centre and size.
void add_anchor(Boxes& boxes, const std::array<double, 4>& centre_and_size,
                std::span<const double> scores, double objectness, double least);

// From rows of x1, y1, x2, y2, score and class.
Boxes boxes_in_rows(std::span<const double> values, double least);

}  // namespace nngauge
