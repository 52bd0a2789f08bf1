#pragma once

#include <filesystem>
#include <fstream>

#include "nngauge/values.hpp"

namespace nng::ort {

inline std::string read_file(const std::string& path) {
  std::string bytes(std::filesystem::file_size(path), '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    throw Error("cannot read " + path);
  }
  return bytes;
}

}  // namespace nng::ort
