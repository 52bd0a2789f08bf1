#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace nngauge::cli {

// One line on standard error, if that is a terminal. It is wiped at the end.
class ProgressBar {
 public:
  ProgressBar();
  ~ProgressBar() { wipe(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(double done, const std::string& doing);
  void wipe();

 private:
  std::optional<int> width_;
  std::int64_t drawn_ns_ = 0;
};

}  // namespace nngauge::cli
