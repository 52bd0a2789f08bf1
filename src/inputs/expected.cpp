#include "inputs/expected.h"

#include <algorithm>

#include "base/codes.h"
#include "base/error.h"
#include "base/text.h"
#include "inputs/bundle.h"
#include "inputs/fit.h"
#include "inputs/sound.h"
#include "inputs/tensor_file.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

class ExpectedFiles {
 public:
  ExpectedFiles(const SampleSet& set, const fs::path& model, const std::vector<TensorInfo>& outputs)
      : set_(set), model_(model), outputs_(outputs) {}

  void add(const std::string& name, const fs::path& path) {
    if (name.empty() && is_bundle(path)) return add_bundle(path);
    if (os::is_folder(path)) return add_folder(path);
    if (const TensorInfo* const output = find_output(name)) {
      const bool mapped = !name.empty() && name != output->name;
      return keep(read(path, *output), mapped ? name : output->name, path);
    }
    if (known_kind(path) == FileKind::sound) {
      fail("{}: say which output this is for, as --expect NAME=FILE; the model has {}.",
           path.string(), quoted_names(outputs_));
    }
    if (!states_type(path)) return add_by_size(path);
    // The output may have been renamed; pairing will look for its shape.
    const Tensor tensor = read_tensor(path, {.name = name}, expected_.notes);
    const std::string stated = tensor.info.name.empty() ? path.stem().string() : tensor.info.name;
    keep(tensor, name.empty() ? stated : name, path);
  }

  // It gives what --expect has left open.
  void add_reference(const fs::path& folder) {
    stated_ = false;
    add("", folder);
  }

  Expected finish() && {
    expected_.partial = !complete_ && expected_.tensors.size() < outputs_.size();
    return std::move(expected_);
  }

 private:
  [[nodiscard]] const TensorInfo* find_output(const std::string& name) const {
    if (name.empty()) return outputs_.size() == 1 ? outputs_.data() : nullptr;
    const auto& map = set_.settings.map;
    for (const TensorInfo& output : outputs_) {
      if (output.name == name ||
          std::find(map.begin(), map.end(), std::pair(output.name, name)) != map.end()) {
        return &output;
      }
    }
    return nullptr;
  }

  // A stream reads its sounds step by step.
  Tensor read(const fs::path& path, const TensorInfo& output) {
    if (known_kind(path) != FileKind::sound) return read_tensor(path, output, expected_.notes);
    if (set_.settings.stream.is_on()) return {output};
    const Sound sound = expected_sound(path, output, set_.settings.stream.rate);
    expected_.notes.emplace_back(fmt::format("output '{}': {}", output.name, sound.steps()));
    return sound.whole();
  }

  [[nodiscard]] bool has(const std::string& name) const {
    return std::any_of(expected_.tensors.begin(), expected_.tensors.end(),
                       [&](const Tensor& tensor) { return tensor.info.name == name; });
  }

  void keep(Tensor tensor, const std::string& name, const fs::path& path) {
    if (has(name)) {
      expected_.notes.push_back(
          stated_ ? Note(Code::expect_not_used, {{"file", path}, {"output", name}})
                  : Note(fmt::format("output '{}': {} is not used, as --expect is", name,
                                     path.string())));
      return;
    }
    tensor.info.name = name;
    if (known_kind(path) == FileKind::sound && tensor.data.empty()) expected_.sounds[name] = path;
    expected_.notes.emplace_back(fmt::format("output '{}': expected from {}", name, path.string()));
    expected_.tensors.push_back(std::move(tensor));
  }

  void add_bundle(const fs::path& path) {
    for (const Tensor& tensor : read_bundle(path, Side::output, outputs_).tensors) {
      keep(tensor, tensor.info.name, path);
    }
    complete_ = os::is_folder(path);
  }

  void add_folder(const fs::path& folder) {
    const Paths listed = list_tensors(folder).files;
    const Paths files = match_files(listed, outputs_, model_);
    for (std::size_t i = 0; i < files.size(); ++i) {
      const TensorInfo& output = outputs_[i];
      if (has(output.name)) continue;
      if (files[i].empty()) {
        expected_.notes.push_back({Code::output_without_file,
                                   {{"output", output.name},
                                    {"folder", folder},
                                    {"model", model_stem(model_)},
                                    {"file", clean_name(output.name)}}});
        continue;
      }
      refuse_input_file(files[i], output);
      keep(read(files[i], output), output.name, files[i]);
    }
  }

  void refuse_input_file(const fs::path& file, const TensorInfo& output) const {
    const std::string stem = clean_name(file.stem().string());
    for (const TensorInfo& input : set_.known_inputs) {
      if (input.name != output.name && clean_name(input.name) == stem) {
        fail("{}: both input '{}' and output '{}' claim this file. Name the output's {}_{}.",
             file.string(), input.name, output.name, model_stem(model_), file.filename().string());
      }
    }
  }

  // A raw or text file that names none of several outputs is for the only one of its size.
  void add_by_size(const fs::path& path) {
    std::vector<Tensor> fitting;
    std::string reason;
    for (const TensorInfo& output : outputs_) {
      try {
        Notes unused;
        fitting.push_back(read_tensor(path, output, unused));
      } catch (const UserError& error) {
        reason += fmt::format(" As '{}': {}", output.name, error.what());
      }
    }
    if (fitting.size() != 1) {
      fail("{}: say which output this is for, as --expect NAME=FILE; the model has {}.{}",
           path.string(), quoted_names(outputs_), fitting.empty() ? reason : "");
    }
    keep(fitting[0], fitting[0].info.name, path);
  }

  const SampleSet& set_;
  const fs::path& model_;
  const std::vector<TensorInfo>& outputs_;
  Expected expected_;
  bool stated_ = true;     // The files come from --expect.
  bool complete_ = false;  // A dump or a test set stands for all outputs.
};

}  // namespace

Expected read_expected(const SampleSet& set, const fs::path& model,
                       const std::vector<TensorInfo>& outputs, std::size_t sample) {
  ExpectedFiles files(set, model, outputs);
  for (const ListedSource& source : set.expects) files.add(source.name, source.path_for(sample));
  if (set.reference) files.add_reference(set.reference->path_for(sample));
  return std::move(files).finish();
}

}  // namespace nngauge
