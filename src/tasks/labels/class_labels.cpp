#include "tasks/labels/class_labels.h"

#include <cmath>
#include <span>

#include "os/folder.h"
#include "tasks/labels/lines.h"

namespace nngauge {
namespace {

bool is_index(const std::string& text) {
  const auto number = number_in(text);
  return number && *number >= 0 && *number == std::floor(*number);
}

bool names_a_file(const std::string& text) {
  return !number_in(text) && std::filesystem::path(text).has_extension();
}

bool heads_classes(const std::string& field) {
  return lower_case(field) == "label" || lower_case(field) == "class";
}

// The first lines may be a title and a heading, which are not of the form of the last line. Gives
// the column that is headed as that of the classes.
std::optional<std::size_t> drop_headings(std::vector<TextLine>& lines) {
  const auto has = [](const TextLine& line, bool (*kind)(const std::string&)) {
    return std::any_of(line.fields.begin(), line.fields.end(), kind);
  };
  std::optional<std::size_t> column;
  for (int heading = 0; heading < 2 && lines.size() > 1 && !has(lines[0], names_a_file);
       ++heading) {
    const auto& fields = lines[0].fields;
    const auto named = std::find_if(fields.begin(), fields.end(), heads_classes);
    if (named == fields.end() && !has(lines.back(), names_a_file) &&
        has(lines[0], is_index) == has(lines.back(), is_index)) {
      break;
    }
    if (named != fields.end() && fields.size() == lines.back().fields.size())
      column = named - fields.begin();
    lines.erase(lines.begin());
  }
  return column;
}

}  // namespace

ClassLabels::ClassLabels(std::string path) : path_(std::move(path)) {
  if (os::is_folder(path_)) {
    read_folders();
  } else {
    read_table();
  }
  if (by_sample_.empty() && in_order_.empty()) {
    fail("{}: it holds no label. Give a subfolder for each class, or a table of file and class.",
         path_);
  }
  std::sort(names_.begin(), names_.end());
  names_.erase(std::unique(names_.begin(), names_.end()), names_.end());
  if (std::all_of(names_.begin(), names_.end(), is_index)) names_.clear();
}

void ClassLabels::read_folders() {
  for (const auto& folder : os::list_folder(path_).folders) {
    const std::string name = folder.filename();
    names_.push_back(name);
    const os::Paths files = os::list_folder(folder).files;
    for (const auto& file : files) by_sample_.add(name / file.filename()) = {name};
    // A subfolder with one file is a sample of its own name.
    if (files.size() == 1) by_sample_.add("./" + name) = {name};
  }
}

void ClassLabels::read_table() {
  std::vector<TextLine> lines = read_lines(path_);
  const auto column = drop_headings(lines);
  for (TextLine& line : lines) {
    std::vector<std::string>& fields = line.fields;
    if (fields.size() > 2 && !line.by_spaces) {
      if (column.value_or(fields.size()) >= fields.size()) {
        fail("{}: line {} has {} columns. Head that of the classes 'label', or keep only two.",
             path_, line.number, fields.size());
      }
      const auto file = std::find_if(fields.begin(), fields.end(), names_a_file);
      fields = {file != fields.end() ? *file : fields[*column == 0 ? 1 : 0], fields[*column]};
    }
    if (fields.size() == 2 && names_a_file(fields[1])) std::swap(fields[0], fields[1]);
    if ((fields.size() == 1) != (lines.back().fields.size() == 1)) {
      fail("{}: line {} has {} field(s), unlike the last. Give a file and its class on each line.",
           path_, line.number, fields.size());
    }
    const std::string name = fields.back();
    names_.push_back(name);
    fields.pop_back();
    // With spaces between the fields, a file's name may have some too.
    (fields.empty() ? in_order_ : by_sample_.add(join(fields, " "))).push_back(name);
  }
}

std::int64_t ClassLabels::index_of(const std::string& name, std::size_t classes) const {
  if (names_.empty()) {
    const std::int64_t index = std::llround(number_in(name).value());
    if (classes > 0 && index >= static_cast<std::int64_t>(classes)) {
      fail("{}: it has class {}, but the model's {} classes count from 0. Number them so.", path_,
           index, classes);
    }
    return index;
  }
  if (classes > 0 && names_.size() != classes) {
    fail(
        "{}: it names {} classes and the model has {}, so their order does not number them. Give "
        "each class as its number.",
        path_, names_.size(), classes);
  }
  return std::lower_bound(names_.begin(), names_.end(), name) - names_.begin();
}

std::vector<std::int64_t> ClassLabels::of(const std::string& sample, std::size_t rows_before,
                                          std::size_t rows, std::size_t classes) const {
  std::span<const std::string> names;
  if (in_order_.size() >= rows_before + rows) {
    names = std::span(in_order_).subspan(rows_before, rows);
  } else if (const auto* const found = by_sample_.find(sample, path_)) {
    names = *found;
  }
  if (names.size() != rows) {
    fail("{}: it has {} label(s) for {}, which needs {}. Add them, or remove the sample.", path_,
         names.size(), sample.empty() ? "the input" : sample, rows);
  }
  std::vector<std::int64_t> indexes;
  for (const std::string& name : names) indexes.push_back(index_of(name, classes));
  return indexes;
}

void ClassLabels::check_all_used(std::size_t rows) const {
  if (in_order_.size() <= rows) return;
  fail("{}: it lists {} classes for {} rows. Give one for each, or a table of file and class.",
       path_, in_order_.size(), rows);
}

}  // namespace nngauge
