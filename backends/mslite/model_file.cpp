#include "model_file.h"

#include <sys/mman.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace mslite {
namespace {

[[noreturn]] void fail_to_read() {
  throw nng::Error("cannot read the file: " + std::generic_category().message(errno));
}

// Mapped, so that the weights are never read: this is part of the load time.
class Mapping {
 public:
  explicit Mapping(const std::string& path) {
    const auto close = [](std::FILE* open) { std::fclose(open); };
    const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rbe"), close);
    struct stat status{};
    if (!file || fstat(fileno(file.get()), &status) != 0) fail_to_read();
    size_ = static_cast<std::size_t>(status.st_size);
    if (size_ == 0) throw nng::Error("the file is empty; copy or convert the model again");
    start_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0);
    if (start_ == MAP_FAILED) fail_to_read();
  }
  ~Mapping() { munmap(start_, size_); }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;

  [[nodiscard]] std::string_view bytes() const { return {static_cast<char*>(start_), size_}; }

 private:
  void* start_;
  std::size_t size_;
};

// A .mindir file opens with its version as text, in field 1; in ONNX that field is a number.
bool opens_like_mindir(std::string_view bytes) {
  return bytes.size() > 2 && bytes[0] == '\x0a' && bytes[2] >= '0' && bytes[2] <= '9';
}

}  // namespace

ModelFile read_model_file(const std::string& path) {
  const Mapping mapping(path);
  const std::string_view bytes = mapping.bytes();
  if (bytes.size() >= 8 && bytes.substr(4, 4) == "MSL2") return parse_ms(bytes);
  if (opens_like_mindir(bytes)) return parse_mindir(bytes);
  if (const std::string writer = ms_writer(bytes); !writer.empty()) {
    throw nng::Error("the model is too old: " + writer +
                     " wrote it in a schema that the runtime no longer reads. Convert it again "
                     "from its source with a current converter");
  }
  throw nng::Error(
      "this is not a MindSpore model: it is neither MindIR nor a .ms file (MSL2 at bytes 4 to 7). "
      "Check the file's extension, or convert the model again");
}

}  // namespace mslite
