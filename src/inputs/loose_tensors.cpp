#include "inputs/loose_tensors.h"

#include <algorithm>

#include "base/codes.h"
#include "base/error.h"
#include "base/text.h"
#include "inputs/dump.h"
#include "inputs/fit.h"
#include "inputs/folder.h"
#include "inputs/sound.h"
#include "inputs/tensor_file.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

// One of the things to compare. Raw and text files wait until the others have been read.
struct Operand {
  std::vector<Tensor> tensors;
  std::vector<std::pair<std::string, fs::path>> untyped;  // With the tensor's name.
  std::string inputs_sha256;
  Notes notes;
  std::optional<int> rate;                       // To which its sounds are resampled.
  std::vector<std::pair<fs::path, int>> sounds;  // With the rate that each then has.
};

void add_file(Operand& operand, const std::string& name, const fs::path& file) {
  if (!states_type(file)) {
    operand.untyped.emplace_back(name, file);
    return;
  }
  if (known_kind(file) == FileKind::sound) {
    const Sound sound(file, {.name = name, .ranked = false}, operand.rate);
    operand.notes.emplace_back(file.string() + ": " + sound.steps());
    operand.sounds.emplace_back(file, sound.rate());
    return operand.tensors.push_back(sound.whole());
  }
  for (Tensor& tensor : read_typed(file, operand.notes)) {
    if (tensor.info.name.empty()) tensor.info.name = name;
    operand.tensors.push_back(std::move(tensor));
  }
}

Operand read_operand(const std::string& given, std::optional<int> rate) {
  const fs::path path = find_dumped_case(given);
  Operand operand{.rate = rate};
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

void require_same_rates(const Operand& reference, const Operand& other) {
  for (std::size_t i = 0; i < std::min(reference.sounds.size(), other.sounds.size()); ++i) {
    const auto& [file, rate] = reference.sounds[i];
    const auto& [other_file, other_rate] = other.sounds[i];
    if (rate == other_rate) continue;
    fail("{} is at {} Hz, and {} at {} Hz. Give --rate to resample them to one.", file.string(),
         rate, other_file.string(), other_rate);
  }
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
    notes.emplace_back(fmt::format("{} is read as raw {}; --dtype names another type",
                                   file.string(), name_of(wanted.dtype)));
  }
  if (hint.shape) {
    wanted.shape = *hint.shape;
    wanted.ranked = true;
  }
  Tensor tensor = read_tensor(file, wanted, notes);
  tensor.info.name = wanted.name;
  return tensor;
}

// Lists of detections differ in their number of rows.
Paths files_of_one_shape(const fs::path& folder) {
  if (!os::is_folder(folder) || is_bundle(folder)) return {};
  const Paths files = list_tensors(folder).files;
  std::optional<Shape> common;
  for (const fs::path& file : files) {
    if (known_kind(file) != FileKind::npy) return {};
    Shape shape = read_typed(file).at(0).info.shape;
    if (shape.size() >= 2 && shape.back() == 6) shape[shape.size() - 2] = dynamic_size;
    if (common.value_or(shape) != shape) return {};
    common = shape;
  }
  return files.size() > 1 ? files : Paths{};
}

}  // namespace

std::vector<OperandSample> list_operand_samples(const std::vector<std::string>& paths,
                                                bool files_are_samples) {
  std::vector<OperandSample> samples;
  for (const std::string& path : paths) {
    Paths own = dumped_samples(find_dumped_case(path));
    if (own.empty() && files_are_samples) own = files_of_one_shape(path);
    if (own.empty()) own = {path};
    if (samples.empty()) samples.resize(own.size());
    if (own.size() != samples.size()) {
      fail("{} holds {} sample(s), but {} holds {}. They must hold as many.", paths[0],
           samples.size(), path, own.size());
    }
    for (std::size_t i = 0; i < own.size(); ++i) {
      OperandSample& sample = samples[i];
      const std::string name =
          own.size() > 1 ? dumped_sample_name(own[i]).value_or(own[i].filename()) : "";
      if (sample.paths.empty()) sample.name = name;
      if (name != sample.name && !is_dump(own[i]))
        fail("{} has {} where {} has {}. Name the samples alike.", path, name, paths[0],
             sample.name);
      sample.paths.push_back(own[i]);
    }
  }
  return samples;
}

std::vector<Tensor> dumped_inputs(const std::string& path) {
  const fs::path folder = find_dumped_case(path);
  return is_dump(folder) ? read_dump(folder, Side::input).tensors : std::vector<Tensor>();
}

std::vector<LooseTensors> read_operands(const std::vector<std::string>& paths,
                                        const TensorHint& hint) {
  std::vector<Operand> operands;
  operands.reserve(paths.size());
  for (const std::string& path : paths) operands.push_back(read_operand(path, hint.rate));
  for (const Operand& operand : operands) require_same_rates(operands[0], operand);

  std::vector<LooseTensors> sets;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const Operand& operand = operands[i];
    auto& [set, notes] = sets.emplace_back(LooseTensors{operand.tensors, operand.notes});
    const bool alone = set.empty() && operand.untyped.size() == 1;
    for (const auto& [name, file] : operand.untyped)
      set.push_back(read_untyped(name, file, like(name, alone, operands), hint, notes));
    const std::string& expected = operands[0].inputs_sha256;
    if (!expected.empty() && !operand.inputs_sha256.empty() && operand.inputs_sha256 != expected &&
        !holds_same_values(dumped_inputs(paths[i]), dumped_inputs(paths[0]))) {
      notes.push_back(
          {Code::dumps_of_different_inputs, {{"reference", paths[0]}, {"other", paths[i]}}});
    }
  }
  return sets;
}

}  // namespace nngauge
