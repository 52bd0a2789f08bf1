#include "backend/formats.h"

#include <algorithm>

#include "base/text.h"

namespace nngauge {

std::optional<ModelFormat> format_of(const std::filesystem::path& model) {
  const std::string name = lower_case(model.filename().string());
  for (const ModelFormat& format : model_formats) {
    if (name.size() > format.extension.size() && name.ends_with(format.extension)) return format;
  }
  return std::nullopt;
}

std::filesystem::path bare_name(const std::filesystem::path& model) {
  const auto format = format_of(model);
  if (!format) return model.stem();
  const std::string name = model.filename();
  return name.substr(0, name.size() - format->extension.size());
}

bool is_weights_file(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().string());
  return std::any_of(model_formats.begin(), model_formats.end(), [&](const ModelFormat& format) {
    std::error_code ignored;
    return !extension.empty() && format.weights_extension == extension &&
           exists(std::filesystem::path(file).replace_extension(format.extension), ignored);
  });
}

std::vector<std::string> backend_names() {
  std::vector<std::string> names;
  for (const ModelFormat& format : model_formats) {
    if (names.empty() || names.back() != format.backend) names.emplace_back(format.backend);
  }
  return names;
}

std::vector<std::string> model_extensions(std::string_view backend) {
  std::vector<std::string> extensions;
  for (const ModelFormat& format : model_formats) {
    if (backend.empty() || format.backend == backend) extensions.emplace_back(format.extension);
  }
  return extensions;
}

}  // namespace nngauge
