#include "models/find.h"

#include <algorithm>

#include "base/codes.h"
#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "os/folder.h"

namespace nngauge {

namespace fs = std::filesystem;

namespace {

// A shell's `slim.*` names ncnn's weights too.
bool is_weights_of_another(const fs::path& path, const std::vector<std::string>& paths) {
  return std::any_of(paths.begin(), paths.end(), [&](const fs::path& other) {
    const auto format = format_of(other);
    return format && !format->weights_extension.empty() && bare_name(other) == path.stem() &&
           lower_case(path.extension().string()) == format->weights_extension;
  });
}

bool is_read(const fs::path& file) { return format_of(file).has_value(); }

// Only extensions that no tensor file has.
bool is_of_another_runtime(const fs::path& file) {
  constexpr std::array extensions{".caffemodel", ".dlc",   ".engine", ".gguf",     ".h5",
                                  ".hef",        ".keras", ".kmodel", ".mlmodel",  ".nb",
                                  ".pdmodel",    ".plan",  ".pt",     ".pte",      ".pth",
                                  ".ptl",        ".rknn",  ".tmfile", ".tnnproto", ".torchscript"};
  return std::count(extensions.begin(), extensions.end(), lower_case(file.extension().string())) >
         0;
}

void add_models(const fs::path& folder, std::vector<std::string>& models,
                bool (*wanted)(const fs::path&) = is_read) {
  const os::Listing listing = os::list_folder(folder);
  for (const fs::path& file : listing.files) {
    if (wanted(file)) models.push_back(file);
  }
  for (const fs::path& inner : listing.folders) {
    // A link may lead back up.
    if (!fs::is_symlink(inner)) add_models(inner, models, wanted);
  }
}

[[noreturn]] void refuse(Code code, const std::string& path) {
  fail(code, {{"path", path}, {"extensions", join(model_extensions(), ", ")}});
}

}  // namespace

void refuse_pytorch_file(const std::string& path) {
  const std::string extension = lower_case(fs::path(path).extension().string());
  const std::string file = json_text(fs::path(path).filename().string());
  const std::string made = json_text(fs::path(path).stem().string() + ".onnx");
  if (extension == ".pt2") {
    fail(
        Code::pytorch_file,
        {{"path", path},
         {"lines", fmt::format("  import torch\n  torch.onnx.export(torch.export.load({}), (), {})",
                               file, made)}});
  }
  if (extension != ".pt" && extension != ".pth" && extension != ".ckpt") return;
  fail(Code::pytorch_file,
       {{"path", path},
        {"lines",
         fmt::format("  import torch\n"
                     "  model = MyNetwork()  # your own class\n"
                     "  model.load_state_dict(torch.load({0}))\n"
                     "  example = (torch.randn(1, 3, 224, 224),)  # inputs of the real shapes\n"
                     "  torch.onnx.export(model.eval(), example, {1})\n"
                     "  # TorchScript: torch.onnx.export(torch.jit.load({0}), example, {1}, "
                     "dynamo=False)",
                     file, made)}});
}

ModelFormat required_format(const std::string& path) {
  if (const auto format = format_of(path)) return *format;
  refuse_pytorch_file(path);
  refuse(Code::not_a_model, path);
}

std::vector<std::string> models_in(const fs::path& folder) {
  std::vector<std::string> models;
  add_models(folder, models);
  return models;
}

std::vector<std::string> find_models(const std::vector<std::string>& paths) {
  std::vector<std::string> models;
  for (const std::string& path : paths) {
    if (os::is_folder(path)) {
      const std::size_t before = models.size();
      add_models(path, models);
      if (models.size() == before) refuse(Code::no_model_in_folder, path);
    } else if (!is_weights_of_another(path, paths)) {
      required_format(path);
      models.push_back(path);
    }
  }
  return models;
}

Notes models_left_out(const std::vector<std::string>& paths) {
  constexpr std::size_t most_named = 5;
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    if (os::is_folder(path)) add_models(path, files, is_of_another_runtime);
  }
  if (files.empty()) return {};
  const std::size_t more = files.size() - std::min(files.size(), most_named);
  files.resize(files.size() - more);
  if (more > 0) files.push_back(fmt::format("and {} more", more));
  return {Note("left out, since no backend reads their format: " + join(files, ", "))};
}

}  // namespace nngauge
