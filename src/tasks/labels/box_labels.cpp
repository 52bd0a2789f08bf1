#include "tasks/labels/box_labels.h"

#include <cmath>

#include "base/parse_json.h"
#include "os/files.h"
#include "os/folder.h"
#include "os/job_files.h"
#include "tasks/labels/lines.h"

namespace nngauge {

namespace fs = std::filesystem;
namespace {

bool ends_in(const fs::path& file, const char* extension) {
  return lower_case(file.extension().string()) == extension;
}

// A picture and its labels have the same path but for these two folders.
fs::path without_roles(const fs::path& file) {
  fs::path rest;
  for (const fs::path& part : file.parent_path()) {
    const std::string name = lower_case(part.string());
    if (name != "images" && name != "labels") rest /= part;
  }
  return rest / file.filename();
}

// Text that stands above a folder `labels` lists the pictures or describes the set.
os::Paths label_files(const fs::path& folder, int depth = 0) {
  constexpr int max_depth = 4;
  os::Listing listing = os::list_folder(folder);
  for (const fs::path& inner : listing.folders) {
    if (lower_case(inner.filename().string()) == "labels" && depth < max_depth)
      return label_files(inner, depth + 1);
  }
  // Labelling tools leave the names of the classes beside the labels.
  std::erase_if(listing.files, [](const fs::path& file) {
    const std::string name = lower_case(file.filename().string());
    return !ends_in(file, ".txt") || name == "classes.txt" || name.starts_with("readme.");
  });
  if (!listing.files.empty() || depth >= max_depth) return listing.files;
  for (const fs::path& inner : listing.folders) {
    const os::Paths files = label_files(inner, depth + 1);
    listing.files.insert(listing.files.end(), files.begin(), files.end());
  }
  return listing.files;
}

}  // namespace

BoxLabels::BoxLabels(std::string path) : path_(std::move(path)) {
  is_coco_ = ends_in(path_, ".json");
  if (is_coco_) {
    read_coco();
  } else if (!os::is_folder(path_)) {
    read_yolo(path_, fs::path(path_).filename());
  } else {
    for (const fs::path& file : label_files(path_)) {
      const fs::path name = without_roles(file.lexically_relative(path_));
      has_splits_ = has_splits_ || name.has_parent_path();
      read_yolo(file, name);
    }
  }
  if (pictures_.empty())
    fail("{}: it holds no label. Give a folder of YOLO's .txt files, or COCO's .json.", path_);
}

void BoxLabels::read_yolo(const fs::path& file, const fs::path& name) {
  Picture& picture = pictures_.add(name);
  for (const TextLine& line : read_lines(file)) {
    std::vector<double> values;
    for (const std::string& field : line.fields) {
      if (const auto value = number_in(field)) values.push_back(*value);
    }
    if (values.empty() && picture.boxes.empty()) continue;  // A heading.
    if (line.fields.size() != 5 || values.size() != 5 || values[0] != std::floor(values[0]) ||
        *std::max_element(values.begin() + 1, values.end()) > 1.5) {
      fail(
          "{}: line {} is not YOLO's. Give the class, and then the box's centre and size as shares "
          "of the picture.",
          file.string(), line.number);
    }
    const double x = values[1];
    const double y = values[2];
    picture.boxes.push_back({{x - values[3] / 2, y - values[4] / 2, x + values[3] / 2,
                              y + values[4] / 2, 1, std::llround(values[0])}});
  }
}

// The model's classes are the categories in the order of their ids.
void BoxLabels::read_coco() {
  const Bytes text = os::map_input(path_);
  try {
    const Json all = failing_within(path_, [&] { return parse_json(text.text()); });
    std::set<std::int64_t> categories;
    for (const Json& category : all.at("categories"))
      categories.insert(category.at("id").get<std::int64_t>());
    std::map<std::int64_t, std::int64_t> labels;
    for (const std::int64_t id : categories) labels.emplace(id, labels.size());
    std::map<std::string, Picture*> by_id;
    for (const Json& image : all.at("images")) {
      Picture& picture = pictures_.add(image.at("file_name"));
      picture.size = Size{image.at("width"), image.at("height")};
      by_id[image.at("id").dump()] = &picture;
    }
    for (const Json& note : all.at("annotations")) {
      Picture& picture = *by_id.at(note.at("image_id").dump());
      const auto [x, y, width, height] = note.at("bbox").get<std::array<double, 4>>();
      const Size size = picture.size.value();
      const Json crowd = note.value("iscrowd", Json(0));
      picture.boxes.push_back({{x / size.width, y / size.height, (x + width) / size.width,
                                (y + height) / size.height, 1, labels.at(note.at("category_id"))},
                               crowd == 1 || crowd == true});
    }
  } catch (const Json::exception& error) {
    fail("{}: this is not COCO's form: {}. Give its images, annotations and categories.", path_,
         cause_of(error));
  } catch (const std::out_of_range&) {
    fail("{}: an annotation names an image or a category that it does not list. Add that.", path_);
  }
}

std::vector<TrueBox> BoxLabels::of(const std::string& sample, std::optional<Size> extent,
                                   const std::optional<Placement>& placement) const {
  // val/1.jpg, which has no file of labels, must not get those of train/1.jpg.
  const fs::path name = is_coco_ ? fs::path(sample) : without_roles(sample);
  const Picture* picture = pictures_.find(name, path_, has_splits_ && name.has_parent_path());
  if (picture == nullptr && sample.empty()) picture = pictures_.only();
  if (picture == nullptr && (is_coco_ || sample.empty())) {
    fail("{}: it has no picture {}. Add it, or remove the sample.", path_,
         sample.empty() ? "that is known to be the input" : sample);
  }
  // For YOLO, a picture with no file has no object.
  if (picture == nullptr) return {};
  if (!extent) extent = picture->size;
  if (!extent) {
    fail("{}: the boxes count in pixels, and the picture's size is not known. Give COCO's .json.",
         path_);
  }
  const Placement place = placement.value_or(Placement());
  std::vector<TrueBox> boxes = picture->boxes;
  for (TrueBox& box : boxes) {
    for (double* x : {&box.x1, &box.x2}) *x = (place.left + *x * place.width) * extent->width;
    for (double* y : {&box.y1, &box.y2}) *y = (place.top + *y * place.height) * extent->height;
  }
  return boxes;
}

}  // namespace nngauge
