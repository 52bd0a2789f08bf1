// --labels for classes: a folder with a subfolder for each class, a table of file and class, or a
// list with one class for each row in order. Names of classes are numbered in sorted order.
#pragma once

#include "tasks/labels/by_sample.h"

namespace nngauge {

class ClassLabels {
 public:
  explicit ClassLabels(std::string path);

  // One for each of the sample's rows, which follow `rows_before` others. `classes` is how many
  // the model has, or 0 if that is not known.
  [[nodiscard]] std::vector<std::int64_t> of(const std::string& sample, std::size_t rows_before,
                                             std::size_t rows, std::size_t classes) const;

  // A list in order that is longer than the rows belongs to other samples.
  void check_all_used(std::size_t rows) const;

 private:
  void read_folders();
  void read_table();
  [[nodiscard]] std::int64_t index_of(const std::string& name, std::size_t classes) const;

  std::string path_;
  BySample<std::vector<std::string>> by_sample_;
  std::vector<std::string> in_order_;
  std::vector<std::string> names_;  // Sorted; empty if all classes are given as numbers.
};

}  // namespace nngauge
