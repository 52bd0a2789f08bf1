#include "jobs/compare.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "inputs/dump.h"
#include "inputs/folder.h"
#include "inputs/tensor_file.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

// One of the things to compare. Raw and text files wait until the others have been read.
struct Operand {
  TensorSet set;
  std::vector<std::pair<std::string, fs::path>> untyped;  // With the tensor's name.
  std::string inputs_sha256;
};

void add_file(Operand& operand, const std::string& name, const fs::path& file) {
  if (!states_type(file)) {
    operand.untyped.emplace_back(name, file);
    return;
  }
  for (Tensor& tensor : read_typed(file)) {
    if (tensor.info.name.empty()) tensor.info.name = name;
    operand.set.tensors.push_back(std::move(tensor));
  }
}

Operand read_operand(const std::string& given) {
  const fs::path path = find_dumped_case(given);
  Operand operand{{given}};
  if (is_bundle(path)) {
    Bundle bundle = read_bundle(path, Side::output, {});
    operand.set.tensors = std::move(bundle.tensors);
    operand.inputs_sha256 = bundle.inputs_sha256;
  } else if (is_folder(path)) {
    for (const fs::path& file : list_folder(path).files) add_file(operand, file.stem(), file);
  } else {
    add_file(operand, path.stem(), path);
  }
  if (operand.set.tensors.empty() && operand.untyped.empty()) {
    fail("{}: it holds no tensor file. Name a file, or a folder that --dump wrote.", given);
  }
  return operand;
}

// The tensor on another side that this file stands for: the only one, or the one of its name.
const TensorInfo* like(const std::string& name, bool alone, const std::vector<Operand>& operands) {
  for (const Operand& operand : operands) {
    for (const Tensor& tensor : operand.set.tensors) {
      const bool single = alone && operand.set.tensors.size() + operand.untyped.size() == 1;
      if (single || clean_name(tensor.info.name) == clean_name(name)) return &tensor.info;
    }
  }
  return nullptr;
}

Tensor read_untyped(const std::string& name, const fs::path& file, const TensorInfo* other,
                    const TensorHint& hint, Notes& notes) {
  TensorInfo wanted = other != nullptr ? *other : TensorInfo{.name = name, .ranked = false};
  if (hint.dtype) {
    wanted.dtype = *hint.dtype;
    wanted.quantisation.reset();
  } else if (known_kind(file) != FileKind::text) {
    notes.push_back(fmt::format("{} is read as raw {}; --dtype names another type", file.string(),
                                name_of(wanted.dtype)));
  }
  if (hint.shape) {
    wanted.shape = *hint.shape;
    wanted.ranked = true;
  }
  Tensor tensor = read_tensor(file, wanted, notes);
  tensor.info.name = wanted.name;
  return tensor;
}

}  // namespace

Result compare_files(const std::vector<std::string>& paths, const TensorHint& hint,
                     const Judging& judging) {
  Result result;
  std::vector<Operand> operands;
  operands.reserve(paths.size());
  for (const std::string& path : paths) operands.push_back(read_operand(path));

  std::vector<TensorSet> sets;
  for (const Operand& operand : operands) {
    TensorSet& set = sets.emplace_back(operand.set);
    const bool alone = set.tensors.empty() && operand.untyped.size() == 1;
    for (const auto& [name, file] : operand.untyped) {
      set.tensors.push_back(
          read_untyped(name, file, like(name, alone, operands), hint, result.notes));
    }
    const std::string& expected = operands[0].inputs_sha256;
    if (!expected.empty() && !operand.inputs_sha256.empty() && operand.inputs_sha256 != expected) {
      result.notes.push_back(fmt::format(
          "warning: {0} and {1} were made from different inputs, so their outputs may rightly "
          "differ; run with --reference {0} to use its inputs",
          paths[0], set.label));
    }
  }
  result.comparison = compare(sets[0], {sets.begin() + 1, sets.end()}, judging);
  return result;
}

}  // namespace nngauge
