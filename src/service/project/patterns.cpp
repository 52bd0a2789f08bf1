#include "service/project/patterns.h"

#include <fnmatch.h>

#include <algorithm>

#include "base/codes.h"
#include "base/error.h"
#include "base/text.h"
#include "inputs/folder.h"
#include "models/find.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

bool matches_any(const std::string& pattern, const std::vector<std::string>& paths) {
  return std::any_of(paths.begin(), paths.end(),
                     [&](const std::string& path) { return matches(pattern, path); });
}

std::vector<std::string> models_beside(const ProjectFile& file, const std::string& pattern) {
  // Only below the part that has no wildcard, since the file's folder may be large.
  const fs::path fixed = fs::path(pattern.substr(0, pattern.find_first_of("*?["))).parent_path();
  std::vector<std::string> paths;
  try {
    paths = models_in(file.folder() / fixed);
  } catch (const UserError&) {
    return {};
  }
  for (std::string& path : paths) path = path_from(file, path);
  return paths;
}

}  // namespace

bool matches(std::string pattern, const std::string& path) {
  std::replace(pattern.begin(), pattern.end(), '\\', '/');
  pattern = fs::path(pattern).lexically_normal();
  if (pattern.ends_with('/')) pattern.pop_back();
  // `**/` may stand for no folder at all.
  std::string shallow = pattern;
  for (std::size_t at = 0; (at = shallow.find("**/", at)) != std::string::npos;)
    shallow.erase(at, 3);
  return pattern == "." || pattern == path ||
         fnmatch(pattern.c_str(), path.c_str(), FNM_LEADING_DIR) == 0 ||
         fnmatch(shallow.c_str(), path.c_str(), FNM_LEADING_DIR) == 0;
}

std::string literal_pattern(const std::string& text) {
  std::string pattern;
  for (const char c : text) {
    const bool is_wild = c == '*' || c == '?' || c == '[';
    pattern += is_wild ? std::string{'[', c, ']'} : std::string(1, c == '\\' ? '?' : c);
  }
  return pattern;
}

std::string path_from(const ProjectFile& file, const fs::path& path) {
  const auto whole = [](const fs::path& any) { return fs::absolute(any).lexically_normal(); };
  const fs::path as_written = whole(path).lexically_relative(whole(file.folder()));
  if (*as_written.begin() != "..") return as_written;
  // One of the two may have been reached through a link.
  std::error_code error;
  const fs::path real = fs::relative(whole(path).parent_path(), file.folder(), error);
  return error || *real.begin() == ".." ? as_written : (real / path.filename()).lexically_normal();
}

void check_patterns(const ProjectFile& file, const std::vector<std::string>& paths) {
  for (const ProjectTable& table : file.models) {
    failing_within(file.place(table.match.line), [&] {
      if (table.match.values.empty() || table.match.is_table)
        fail(R"(this table does not say which models it is for. Add match = "folder/*".)");
      for (const std::string& pattern : table.match.values) {
        if (matches_any(pattern, paths) || matches_any(pattern, models_beside(file, pattern)))
          continue;
        fail(Code::pattern_matches_nothing,
             {{"pattern", pattern}, {"example", paths.empty() ? "folder/*" : paths.front()}});
      }
    });
  }
}

std::string network_stem(const fs::path& model) {
  constexpr std::array marks{"dynamic",   "float",    "float16", "float32", "fp16",
                             "fp32",      "int8",     "mixed",   "qat",     "quant",
                             "quantized", "repaired", "sym",     "uint8",   "weights"};
  std::string stem = model_stem(model);
  while (true) {
    const std::size_t at = stem.find_last_of("_-.");
    if (at == std::string::npos || at == 0 ||
        std::count(marks.begin(), marks.end(), lower_case(stem.substr(at + 1))) == 0) {
      return stem;
    }
    stem.erase(at);
  }
}

}  // namespace nngauge
