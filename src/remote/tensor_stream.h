// Many sets of tensors in one file, written and read one set at a time. It carries the inputs of a
// sequence to a device, and its outputs back. The file holds only the values, end to end.
#pragma once

#include <filesystem>
#include <fstream>

#include "tensor/tensor.h"

namespace nngauge::remote {

// For each set, what its tensors are.
using Contents = std::vector<std::vector<TensorInfo>>;

class TensorWriter {
 public:
  explicit TensorWriter(const std::filesystem::path& file);

  // A full disk is a UserError.
  void write(const std::vector<Tensor>& tensors);
  [[nodiscard]] const Contents& contents() const { return contents_; }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

 private:
  std::filesystem::path path_;
  std::ofstream file_;
  Contents contents_;
  std::uint64_t bytes_ = 0;
};

class TensorReader {
 public:
  TensorReader() = default;
  TensorReader(const std::filesystem::path& file, Contents contents);

  [[nodiscard]] bool done() const { return next_ == contents_.size(); }
  // A file that ends too soon is a UserError.
  std::vector<Tensor> read();

 private:
  std::ifstream file_;
  Contents contents_;
  std::size_t next_ = 0;
};

}  // namespace nngauge::remote
