#include "inputs/loose_tensors.h"

#include "base/codes.h"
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
  std::vector<Tensor> tensors;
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
    operand.tensors.push_back(std::move(tensor));
  }
}

Operand read_operand(const std::string& given) {
  const fs::path path = find_dumped_case(given);
  Operand operand;
  if (is_bundle(path)) {
    Bundle bundle = read_bundle(path, Side::output, {});
    operand.tensors = std::move(bundle.tensors);
    operand.inputs_sha256 = bundle.inputs_sha256;
  } else if (os::is_folder(path)) {
    for (const fs::path& file : list_tensors(path).files) add_file(operand, file.stem(), file);
  } else {
    add_file(operand, path.stem(), path);
  }
  if (operand.tensors.empty() && operand.untyped.empty()) {
    fail("{}: it holds no tensor file. Name a file, or a folder that --dump wrote.", given);
  }
  return operand;
}

// The tensor on another side that this file stands for: the only one, or the one of its name.
const TensorInfo* like(const std::string& name, bool alone, const std::vector<Operand>& operands) {
  for (const Operand& operand : operands) {
    for (const Tensor& tensor : operand.tensors) {
      const bool single = alone && operand.tensors.size() + operand.untyped.size() == 1;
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

std::vector<std::vector<Tensor>> read_operands(const std::vector<std::string>& paths,
                                               const TensorHint& hint, Notes& notes) {
  std::vector<Operand> operands;
  operands.reserve(paths.size());
  for (const std::string& path : paths) operands.push_back(read_operand(path));

  std::vector<std::vector<Tensor>> sets;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const Operand& operand = operands[i];
    std::vector<Tensor>& set = sets.emplace_back(operand.tensors);
    const bool alone = set.empty() && operand.untyped.size() == 1;
    for (const auto& [name, file] : operand.untyped)
      set.push_back(read_untyped(name, file, like(name, alone, operands), hint, notes));
    const std::string& expected = operands[0].inputs_sha256;
    if (!expected.empty() && !operand.inputs_sha256.empty() && operand.inputs_sha256 != expected) {
      notes.push_back(
          {Code::dumps_of_different_inputs, {{"reference", paths[0]}, {"other", paths[i]}}});
    }
  }
  return sets;
}

}  // namespace nngauge
