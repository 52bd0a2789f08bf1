#pragma once

#include <functional>
#include <string>

namespace nngauge {

// How a front end watches a job and stops it. All are called on the job's thread.
struct Control {
  std::function<bool()> cancelled = [] { return false; };
  // `done` runs from 0 to 1. Never called while something is being timed.
  std::function<void(double done, const std::string& doing)> progress = [](double, const auto&) {};
  // All that a runtime printed for one model.
  std::function<void(const std::string& model, const std::string& text)> log = [](auto&, auto&) {};
  // What the user must know now, such as that a download begins.
  std::function<void(const std::string& message)> announce = [](const auto&) {};

  // The control of a part of the job, which takes up `share` of it from `from` on.
  [[nodiscard]] Control part(double from, double share) const {
    Control inner = *this;
    inner.progress = [outer = progress, from, share](double done, const std::string& doing) {
      outer(from + share * done, doing);
    };
    return inner;
  }

  // Throws Cancelled if the job is.
  void go_on() const;
};

// Leaves a step that did not end by itself soon after the job was cancelled.
struct Cancelled : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

inline void Control::go_on() const {
  if (cancelled()) throw Cancelled();
}

}  // namespace nngauge
