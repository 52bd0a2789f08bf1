// --labels for boxes: a folder with a YOLO text file for each picture, or COCO's JSON.
#pragma once

#include "tasks/labels/by_sample.h"
#include "tasks/mean_precision.h"
#include "tasks/picture.h"

namespace nngauge {

class BoxLabels {
 public:
  explicit BoxLabels(std::string path);

  // In the coordinates of the model's boxes, in which the whole frame has the size `extent`.
  [[nodiscard]] std::vector<TrueBox> of(const std::string& sample, std::optional<Size> extent,
                                        const std::optional<Placement>& placement) const;

 private:
  struct Picture {
    std::vector<TrueBox> boxes;  // As shares of it.
    std::optional<Size> size;
  };

  void read_yolo(const std::filesystem::path& file, const std::filesystem::path& name);
  void read_coco();

  std::string path_;
  BySample<Picture> pictures_;
  bool is_coco_ = false;
  bool has_splits_ = false;  // Subfolders such as train and val.
};

}  // namespace nngauge
