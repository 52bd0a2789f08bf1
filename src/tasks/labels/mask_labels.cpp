#include "tasks/labels/mask_labels.h"

#include "media/decode.h"
#include "os/files.h"
#include "os/folder.h"
#include "os/job_files.h"

namespace nngauge {

MaskLabels::MaskLabels(std::string path) : path_(std::move(path)) {
  for (const auto& file : os::is_folder(path_) ? os::list_folder(path_).files : os::Paths{path_}) {
    if (lower_case(file.extension().string()) == ".png") files_.add(file.filename()) = file;
  }
  if (files_.empty()) fail("{}: it holds no label. Give a .png of classes for each sample.", path_);
}

std::vector<std::int32_t> MaskLabels::of(const std::string& sample, std::int64_t width,
                                         std::int64_t height, std::size_t count, bool binary,
                                         const std::optional<Placement>& placement) const {
  const std::string* const file = sample.empty() ? files_.only() : files_.find(sample, path_);
  if (file == nullptr) {
    fail("{}: it has no picture for {}. Add it, or remove the sample.", path_,
         sample.empty() ? "the input alone" : sample);
  }
  if (count != static_cast<std::size_t>(width * height))
    fail("{}: it is one mask, and the output holds several. Give one picture a sample.", *file);
  const Bytes bytes = os::map_input(*file);
  const Image image = failing_within(*file, [&] { return parse_class_picture(bytes); });
  const bool is_black_and_white =
      binary && std::find(image.pixels.begin(), image.pixels.end(), 1) == image.pixels.end();
  const Placement place = placement.value_or(Placement());
  const auto source = [](std::int64_t index, std::int64_t size, double from, double span, int own) {
    const double share =
        ((static_cast<double>(index) + 0.5) / static_cast<double>(size) - from) / span;
    return share < 0 || share >= 1 ? -1 : static_cast<std::int64_t>(share * own);
  };
  std::vector<std::int32_t> classes(count, ignored);
  for (std::int64_t y = 0; y < height; ++y) {
    const std::int64_t row = source(y, height, place.top, place.height, image.height);
    for (std::int64_t x = 0; x < width && row >= 0; ++x) {
      const std::int64_t column = source(x, width, place.left, place.width, image.width);
      if (column < 0) continue;
      const int value = image.pixels[static_cast<std::size_t>(row * image.width + column)];
      std::int32_t& label = classes[static_cast<std::size_t>(y * width + x)];
      if (is_black_and_white) {
        label = value > 127 ? 1 : 0;
      } else if (value != 255) {
        label = value;
      }
    }
  }
  return classes;
}

}  // namespace nngauge
