#pragma once

#include <cstdint>
#include <vector>

namespace nngauge {

struct Box {
  double x1 = 0;
  double y1 = 0;
  double x2 = 0;
  double y2 = 0;
  double score = 0;
  std::int64_t label = 0;
  bool runner_up = false;  // Its anchor has a likelier class, so it is never a detection.

  [[nodiscard]] double area() const;
};
using Boxes = std::vector<Box>;

double intersection(const Box& a, const Box& b);
double iou(const Box& a, const Box& b);

// The detections among candidates, the highest score first: those from `score` on that no better
// one of their class overlaps by more than `overlap`.
Boxes detections_among(const Boxes& candidates, double score, double overlap);

}  // namespace nngauge
