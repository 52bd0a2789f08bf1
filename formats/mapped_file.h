#pragma once

#include <cstddef>
#include <string_view>

namespace formats {

// A file mapped for reading, so that only the pages that a reader looks at are ever loaded.
class MappedFile {
 public:
  // Throws std::system_error. An empty file gives empty bytes.
  explicit MappedFile(const char* path);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  [[nodiscard]] std::string_view bytes() const { return {static_cast<char*>(start_), size_}; }

 private:
  void* start_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace formats
