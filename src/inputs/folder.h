// Folders of tensor files, and which file is for which tensor.
#pragma once

#include <filesystem>

#include "inputs/feed.h"

namespace nngauge {

using Paths = std::vector<std::filesystem::path>;

// In natural order (2 before 10), without hidden entries.
struct Listing {
  Paths files;  // Those with a tensor file's extension.
  Paths other_files;
  Paths folders;
};
Listing list_folder(const std::filesystem::path& folder);

// False too where it cannot be looked at; reading it then gives the reason.
bool is_folder(const std::filesystem::path& path);

// Every character but ASCII letters and digits becomes '_'.
std::string clean_name(std::string_view name);

// The file's name without its extension, or without `.ncnn.param`.
std::string model_stem(const std::filesystem::path& model);

// For each tensor, the file `<tensor>`, or an empty path. With a model, `<model>_<tensor>` comes
// first, also without the model's `_quant`, `_fp16`, `_int8`, `_qat` or `_sym`.
// Two tensors that claim one file, and two files that fit as well, are UserErrors.
Paths match_files(const Paths& files, const std::vector<TensorInfo>& tensors,
                  const std::filesystem::path& model = {});

}  // namespace nngauge
