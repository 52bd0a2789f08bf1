// When a GPU's memory runs out or the device is lost, runtimes print a line, and often go on to
// return success with outputs that were never computed. So what they print is read.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <exception>

#include "nngauge/values.hpp"

namespace nng::gpu {

// Parts of the lines that tell of each.
struct Failures {
  std::vector<std::string> out_of_memory;
  std::vector<std::string> lost;
  std::vector<std::string> other;
};

class Log {
 public:
  // `stream` is the one that the runtime prints to.
  Log(const LoadRequest& request, std::FILE* stream, Failures failures)
      : stream_(stream),
        failures_(std::move(failures)),
        file_(open((request.work_dir + "/gpu.log").c_str(),
                   O_RDWR | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0600)) {
    if (file_ < 0) throw Error("cannot write to " + request.work_dir + "; check that it has room");
  }
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  ~Log() { close(file_); }

  // Returns what was printed during the call, and passes it on to the stream. A failure in it is
  // thrown, in place of any error of the call's own.
  template <class Call>
  std::string watch(const Call& call) {
    const int number = fileno(stream_);
    std::fflush(stream_);
    const int usual = fcntl(number, F_DUPFD_CLOEXEC, 0);
    dup2(file_, number);
    std::exception_ptr error;
    try {
      call();
    } catch (...) {
      error = std::current_exception();
    }
    std::fflush(stream_);
    dup2(usual, number);
    close(usual);
    const std::string text = take();
    if (!text.empty()) check(text);
    if (error) std::rethrow_exception(error);
    return text;
  }

 private:
  std::string take() {
    std::string text;
    std::array<char, 512> piece{};
    for (ssize_t size = 0; (size = pread(file_, piece.data(), piece.size(), taken_)) > 0;
         taken_ += size) {
      text.append(piece.data(), static_cast<std::size_t>(size));
    }
    std::fwrite(text.data(), 1, text.size(), stream_);
    return text;
  }

  void check(const std::string& text) const {
    const auto tells_of = [&](const std::vector<std::string>& parts) {
      return std::any_of(parts.begin(), parts.end(), [&](const std::string& part) {
        return text.find(part) != std::string::npos;
      });
    };
    if (tells_of(failures_.lost)) {
      throw Error(
          "the GPU was lost, as after a reset or an inference that outlasts its driver's limit. "
          "Run again; if it recurs, try a smaller --shape, or update the driver");
    }
    if (tells_of(failures_.out_of_memory)) {
      throw Error(
          "the GPU ran out of memory. Close other programs that use it, measure fewer cases at "
          "once, or try --precision fp16 or a smaller --shape");
    }
    if (tells_of(failures_.other)) {
      throw Error(
          "the GPU refused a part of the model. Try a smaller --shape or the other --precision, "
          "update the driver, or use --device cpu");
    }
  }

  std::FILE* stream_;
  Failures failures_;
  int file_;
  off_t taken_ = 0;
};

}  // namespace nng::gpu
