#include "formats/mapped_file.h"

#include <sys/mman.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace formats {
namespace {

[[noreturn]] void fail_to_read() {
  throw std::system_error(errno, std::generic_category(), "cannot read the file");
}

}  // namespace

MappedFile::MappedFile(const char* path) {
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path, "rbe"), close);
  struct stat status{};
  if (!file || fstat(fileno(file.get()), &status) != 0) fail_to_read();
  size_ = static_cast<std::size_t>(status.st_size);
  if (size_ == 0) return;
  start_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0);
  if (start_ == MAP_FAILED) fail_to_read();
}

MappedFile::~MappedFile() {
  if (size_ > 0) munmap(start_, size_);
}

}  // namespace formats
