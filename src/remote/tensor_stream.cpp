#include "remote/tensor_stream.h"

#include "base/error.h"

namespace nngauge::remote {

TensorWriter::TensorWriter(const std::filesystem::path& file)
    : path_(file), file_(file, std::ios::binary) {}

void TensorWriter::write(const std::vector<Tensor>& tensors) {
  for (const Tensor& tensor : tensors) {
    file_ << tensor.data.text();
    bytes_ += tensor.data.size();
  }
  if (!file_.flush()) fail("{}: cannot write it. Check that the disk has room.", path_.string());
  contents_.push_back(infos_of(tensors));
}

TensorReader::TensorReader(const std::filesystem::path& file, Contents contents)
    : file_(file, std::ios::binary), contents_(std::move(contents)) {}

std::vector<Tensor> TensorReader::read() {
  std::vector<Tensor> tensors;
  for (const TensorInfo& info : contents_.at(next_++)) {
    std::vector<char> values(byte_size(info));
    if (!file_.read(values.data(), std::ssize(values)))
      fail("a file of tensors is cut short. Check that the device has room.");
    tensors.push_back({info, Bytes::own(std::move(values))});
  }
  return tensors;
}

}  // namespace nngauge::remote
