// Where a runtime keeps a model that it has compiled for an NPU or a GPU.
#pragma once

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <filesystem>
#include <set>

#include "nngauge/plugin.hpp"

namespace nng {

inline constexpr Option cache{"cache", "off", "off|on", "Keep the compiled model for later loads"};
inline constexpr Option cache_dir{
    "cache_dir", "", "", "Where compiled models are kept; ~/.cache/nngauge/npu or gpu if empty"};
inline constexpr Option cache_version{"cache_version", "1", "",
                                      "A higher number than the cache's compiles the model again"};
inline constexpr Option cache_model_tag{"cache_model_tag", "", "",
                                        "Names the model's cache; the file's name if empty"};

// The cache of one model with one set of options. Each has a folder of its own, because NNRt runs
// whatever compiled graph it finds in a folder.
//
// Make it before the model is compiled, and call `report` after.
class ModelCache {
 public:
  // `compiler` names what else the compiled model depends on: the backend, device and version.
  ModelCache(const LoadRequest& request, const std::string& compiler) {
    if (cache.in(request) != "on") return;
    version_ = parse_version(cache_version.in(request));
    const std::string given = cache_model_tag.in(request);
    tag_ = plain_name(given.empty() ? std::filesystem::path(request.path).stem().string() : given);
    folder_ = (root(request) / (tag_ + '-' + digest(identity(request) + compiler))).string();
    std::error_code error;
    std::filesystem::create_directories(folder_, error);
    if (error) {
      throw Error("cannot make the cache folder " + folder_ + ": " + error.message() +
                  ". Set the option cache_dir to a folder that you can write to");
    }
    before_ = listing();
  }

  [[nodiscard]] bool enabled() const { return !folder_.empty(); }
  // The folder has been created. NNRt does not copy this text, so this object must outlive the
  // compilation.
  [[nodiscard]] const std::string& folder() const { return folder_; }
  [[nodiscard]] std::uint32_t version() const { return version_; }
  // Safe as a file name.
  [[nodiscard]] const std::string& tag() const { return tag_; }

  // Gives the effect "cache": "off", "built", "loaded", or "unknown" if the runtime kept nothing.
  void report(const Host& host) const {
    if (!enabled()) {
      host.effect("cache", "off");
      return;
    }
    const std::set<std::string> after = listing();
    if (after.empty()) {
      host.effect("cache", "unknown");
      host.note("The cache is on, but the runtime wrote nothing to " + folder_ + ".");
    } else {
      host.effect("cache", after == before_ ? "loaded" : "built");
    }
  }

 private:
  static std::uint32_t parse_version(const std::string& text) {
    std::uint32_t version = 0;
    const char* const end = text.data() + text.size();
    const auto read = std::from_chars(text.data(), end, version);
    if (read.ec != std::errc() || read.ptr != end) {
      throw Error("cache_version is '" + text + "'; give a whole number from 0 to 4294967295");
    }
    return version;
  }

  static std::string plain_name(const std::string& text) {
    std::string name = text.substr(0, 64);
    std::replace_if(
        name.begin(), name.end(),
        [](unsigned char c) { return c > 127 || (std::isalnum(c) == 0 && c != '-'); }, '_');
    return name;
  }

  static std::filesystem::path root(const LoadRequest& request) {
    const std::string given = cache_dir.in(request);
    if (!given.empty()) return std::filesystem::absolute(given);
    const char* const home = std::getenv("HOME");
    if (home == nullptr || *home == '\0') {
      throw Error("there is no home folder for the cache. Set the option cache_dir");
    }
    return std::filesystem::path(home) / ".cache/nngauge" / request.device;
  }

  // Gives a text that changes whenever the file does. Reading the file would add to the load time,
  // so this uses the time of change, which a copy cannot preserve as it can the time of
  // modification.
  static std::string stamp(const std::filesystem::path& file) {
    struct stat s{};
    if (stat(file.c_str(), &s) != 0) throw Error("cannot read " + file.string());
    return std::filesystem::canonical(file).string() + '\n' + std::to_string(s.st_ino) + ' ' +
           std::to_string(s.st_size) + ' ' + std::to_string(s.st_ctim.tv_sec) + '.' +
           std::to_string(s.st_ctim.tv_nsec) + '\n';
  }

  static std::string identity(const LoadRequest& request) {
    std::string text = stamp(request.path) + request.device + (request.fp16 ? " fp16 " : " fp32 ") +
                       std::to_string(request.observe) + '\n';
    for (const auto& [key, value] : request.options) {
      if (!key.starts_with(cache.key)) text.append(key).append("=").append(value).append("\n");
    }
    for (const TensorInfo& input : request.inputs) {
      for (const std::int64_t size : input.shape) text += std::to_string(size) + ',';
      text += '\n';
    }
    return text;
  }

  // FNV-1a, which unlike std::hash is the same in every build.
  static std::string digest(const std::string& text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    std::array<char, 16> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + 16, hash, 16).ptr};
  }

  [[nodiscard]] std::set<std::string> listing() const {
    std::set<std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder_)) {
      if (entry.is_regular_file()) files.insert(stamp(entry.path()));
    }
    return files;
  }

  std::string folder_;
  std::string tag_;
  std::uint32_t version_ = 0;
  std::set<std::string> before_;
};

}  // namespace nng
