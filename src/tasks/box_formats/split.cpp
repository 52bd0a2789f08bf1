// Scores 1 x N x (1 + classes) with the background first, and corners 1 x N x 4.
#include "accuracy/values.h"
#include "base/text.h"
#include "tasks/box_formats/formats.h"

namespace nngauge {
namespace {

// The scores, then the corners. With three classes both are four wide, and their names decide.
std::vector<std::string> choose_split(const std::vector<TensorInfo>& references,
                                      const TaskSettings& settings) {
  const auto names_corners = [](const TensorInfo& info) {
    const std::string name = lower_case(info.name);
    return name.find("box") != std::string::npos || name.find("loc") != std::string::npos ||
           name.find("corner") != std::string::npos;
  };
  const auto are_corners_of = [](const TensorInfo& corners, const TensorInfo& scores) {
    return corners.name != scores.name &&
           table_size(corners) == std::pair(table_size(scores).first, std::int64_t{4});
  };
  const auto are_scores = [&](const TensorInfo& info) {
    const bool may_be_corners = table_size(info).second == 4 && names_corners(info);
    return table_size(info).second >= 2 && !may_be_corners &&
           std::any_of(references.begin(), references.end(),
                       [&](const TensorInfo& other) { return are_corners_of(other, info); });
  };
  const std::string name = choose_one(references, settings, are_scores,
                                      "scores 1 x N x (1 + classes) beside corners 1 x N x 4");
  const auto scores = std::find_if(references.begin(), references.end(),
                                   [&](const TensorInfo& info) { return info.name == name; });
  TaskSettings any_name = settings;
  any_name.output.reset();
  const auto are_corners = [&](const TensorInfo& info) { return are_corners_of(info, *scores); };
  return {name, choose_one(references, any_name, are_corners, "corners 1 x N x 4")};
}

Boxes decode_split(const std::vector<Tensor>& outputs, double least) {
  const std::vector<double> scores = all_values(outputs[0]);
  const std::vector<double> corners = all_values(outputs[1]);
  const auto width = static_cast<std::size_t>(outputs[0].info.shape.back());
  Boxes boxes;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    if (i % width == 0 || scores[i] < least) continue;
    const double* const box = &corners[i / width * 4];
    boxes.push_back(
        {box[0], box[1], box[2], box[3], scores[i], static_cast<std::int64_t>(i % width) - 1});
  }
  return boxes;
}

}  // namespace

BoxFormat split_format() { return {choose_split, decode_split}; }

}  // namespace nngauge
