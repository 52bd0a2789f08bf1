#include "inputs/bundle.h"

#include <fmt/core.h>

#include <algorithm>

#include "inputs/dump.h"
#include "inputs/tensor_file.h"
#include "tensor/arrange.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

// Empty if there is no such file.
fs::path numbered_file(const fs::path& folder, Side side, std::size_t index) {
  for (const char* extension : {"pb", "PB"}) {
    fs::path file = folder / fmt::format("{}_{}.{}", name_of(side), index, extension);
    if (std::error_code ignored; fs::exists(file, ignored)) return file;
  }
  return {};
}

std::vector<Tensor> read_test_set(const fs::path& folder, Side side) {
  std::vector<Tensor> tensors;
  for (fs::path file; !(file = numbered_file(folder, side, tensors.size())).empty();) {
    tensors.push_back(read_typed(file).front());
    if (tensors.back().info.name.empty()) tensors.back().info.name = file.stem();
  }
  return tensors;
}

// Converters reorder tensors, so the order counts only where the shapes bear it out.
void name_by_position(std::vector<Tensor>& tensors, const std::vector<TensorInfo>& infos) {
  const auto fits = [](const Tensor& tensor, const TensorInfo& info) {
    return plan_arrangement(tensor.info, info).has_value();
  };
  const auto is_named = [&](const Tensor& tensor) {
    return std::any_of(infos.begin(), infos.end(),
                       [&](const TensorInfo& info) { return info.name == tensor.info.name; });
  };
  if (std::all_of(tensors.begin(), tensors.end(), is_named) ||
      !std::equal(tensors.begin(), tensors.end(), infos.begin(), infos.end(), fits)) {
    return;
  }
  for (std::size_t i = 0; i < tensors.size(); ++i) tensors[i].info.name = infos[i].name;
}

}  // namespace

bool is_bundle(const fs::path& path) {
  return known_kind(path) == FileKind::npz || is_dump(path) ||
         !numbered_file(path, Side::input, 0).empty() ||
         !numbered_file(path, Side::output, 0).empty();
}

Bundle read_bundle(const fs::path& path, Side side, const std::vector<TensorInfo>& model_tensors) {
  if (is_dump(path)) return read_dump(path, side);
  const bool archive = known_kind(path) == FileKind::npz;
  std::vector<Tensor> tensors = archive ? read_typed(path) : read_test_set(path, side);
  if (!archive || tensors[0].info.name == "arr_0") name_by_position(tensors, model_tensors);
  return {tensors};
}

}  // namespace nngauge
