// nngauge-ms-convert. Exit status: 0 written, 1 the model was refused, 2 a wrong call.
#include <algorithm>
#include <cctype>
#include <iostream>

#include "converter.h"

namespace {

std::string lower_extension(const std::filesystem::path& path) {
  std::string extension = path.extension();
  std::transform(extension.begin(), extension.end(), extension.begin(),
                 [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return extension;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    constexpr std::string_view quantise = "--quantise=";
    const std::string_view flag = argc == 4 ? argv[3] : "";
    mslite::WeightSettings weights{.fp16 = flag == "--fp16"};
    if (flag.starts_with(quantise)) weights.quantising = flag.substr(quantise.size());
    const bool is_known = argc == 3 || weights.fp16 || !weights.quantising.empty();
    const std::string from = is_known ? lower_extension(argv[1]) : "";
    if ((from != ".onnx" && from != ".mindir") || lower_extension(argv[2]) != ".ms") {
      std::cerr << "usage: nngauge-ms-convert MODEL.onnx|MODEL.mindir OUT.ms "
                   "[--fp16|--quantise=SETTINGS]\n";
      return 2;
    }
    if (!std::filesystem::is_regular_file(argv[1])) {
      std::cerr << argv[1] << ": there is no such file\n";
      return 2;
    }
    if (!std::filesystem::is_directory(std::filesystem::absolute(argv[2]).parent_path())) {
      std::cerr << argv[2] << ": its folder does not exist\n";
      return 2;
    }
    using mslite::SourceFormat;
    mslite::convert_to_ms(from == ".onnx" ? SourceFormat::onnx : SourceFormat::mindir, argv[1],
                          argv[2], weights);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << argv[1] << ": " << error.what() << '\n';
    return 1;
  }
}
