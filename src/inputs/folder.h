// Folders of tensor files, and which file is for which tensor.
#pragma once

#include <filesystem>

#include "inputs/feed.h"
#include "os/folder.h"

namespace nngauge {

using os::Paths;

// An os::Listing, with its files sorted by kind.
struct TensorFolder {
  Paths files;  // Those with a tensor file's extension.
  Paths other_files;
  Paths folders;
};
TensorFolder list_tensors(const std::filesystem::path& folder);

// Counts a file, or a folder's tensor files, as read by the job, though it may fail before it does.
void note_tensor_files(const std::filesystem::path& path);

// The file's name without its extension, or without `.ncnn.param`.
std::string model_stem(const std::filesystem::path& model);

// For each tensor, the file `<tensor>`, or an empty path. With a model, `<model>_<tensor>` comes
// first, also without the model's `_quant`, `_fp16`, `_int8`, `_qat` or `_sym`.
// Two tensors that claim one file, and two files that fit as well, are UserErrors.
Paths match_files(const Paths& files, const std::vector<TensorInfo>& tensors,
                  const std::filesystem::path& model = {});

}  // namespace nngauge
