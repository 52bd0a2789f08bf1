// mAP as COCO defines it: 101 recall points, 100 detections for each picture and class, all areas.
#pragma once

#include <map>
#include <optional>

#include "tasks/box.h"

namespace nngauge {

struct TrueBox : Box {
  bool crowd = false;  // A region of many objects. A detection in it is neither right nor wrong.
};

class MeanPrecision {
 public:
  // One picture. The detections come with the highest score first.
  void add(const Boxes& detections, const std::vector<TrueBox>& truth);

  struct Figures {
    double at_50 = 0;
    double from_50_to_95 = 0;
  };
  // Empty where the labels hold no object.
  [[nodiscard]] std::optional<Figures> finish() const;

 private:
  // One bit for each limit of the IoU.
  struct Detection {
    double score = 0;
    unsigned right = 0;
    unsigned ignored = 0;
  };
  struct Class {
    std::vector<Detection> detections;
    double objects = 0;
  };

  [[nodiscard]] static double average_precision(const Class& one, unsigned bit);

  std::map<std::int64_t, Class> classes_;
};

}  // namespace nngauge
