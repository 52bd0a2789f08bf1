#include "service/project/file.h"

// toml++ asserts some things that only hold for a sound file. With NDEBUG it would assume them, and
// no longer reach its own error.
#undef NDEBUG
#define TOML_ASSERT(expr) static_assert(true)
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "os/folder.h"
#include "os/job_files.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t max_bytes = 256 << 10;
// Each may open a table, and toml++ frees those by recursion.
constexpr std::ptrdiff_t max_dots = 10'000;

toml::table parse(const ProjectFile& file) {
  const std::string path = file.path;
  const Bytes bytes = os::map_input(path);
  const std::string_view text = bytes.text();
  if (text.size() > max_bytes || std::count(text.begin(), text.end(), '.') > max_dots)
    fail("{}: a project file may have 256 KiB and {} dots. Use wider patterns.", path, max_dots);
  if (text.find('\0') != std::string_view::npos)
    fail("{}: this is not text in UTF-8. Save it as that.", path);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    fail(
        "{}: this is not TOML. {}. Write key = value, with text in straight quotes and / in paths.",
        file.place(error.source().begin.line), error.description());
  }
}

// toml++ keeps them in the order of the alphabet.
auto in_order(const toml::table& table) {
  std::vector<std::pair<const toml::key*, const toml::node*>> entries;
  for (const auto& [key, node] : table) entries.emplace_back(&key, &node);
  std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
    return a.first->source().begin < b.first->source().begin;
  });
  return entries;
}

std::string text_of(const toml::node& node) {
  if (const auto* const text = node.as_string()) return text->get();
  if (const auto* const whole = node.as_integer()) return std::to_string(whole->get());
  if (const auto* const number = node.as_floating_point()) return fmt::format("{}", number->get());
  fail("give it a number, a text in quotes, or a list of those.");
}

std::vector<std::string> texts_of(const toml::node& node) {
  const toml::array* const list = node.as_array();
  if (list == nullptr) return {text_of(node)};
  std::vector<std::string> texts;
  for (const toml::node& item : *list) texts.push_back(text_of(item));
  return texts;
}

// `option.mnn.memory = "low"` becomes mnn.memory=low.
void add_pairs(const toml::table& table, const std::string& prefix,
               std::vector<std::string>& pairs) {
  constexpr std::size_t longest_name = 1000;
  for (const auto& [key, node] : in_order(table)) {
    const std::string name = prefix + std::string(key->str());
    if (const toml::table* const inner = node->as_table();
        inner != nullptr && name.size() < longest_name) {
      add_pairs(*inner, name + ".", pairs);
    } else {
      pairs.push_back(name + "=" + join(texts_of(*node), ","));
    }
  }
}

ProjectKey key_of(const toml::key& name, const toml::node& node, const ProjectFile& file) {
  ProjectKey key{std::string(name.str()), name.source().begin.line};
  failing_within(file.place(key.line) + ": " + key.name, [&] {
    if (const auto* const truth = node.as_boolean()) {
      key.truth = truth->get();
    } else if (const toml::table* const table = node.as_table()) {
      key.is_table = true;
      add_pairs(*table, "", key.values);
    } else if (node.is_array_of_tables()) {
      fail("there is no such table. Only [[model]] may be repeated.");
    } else {
      key.values = texts_of(node);
    }
  });
  return key;
}

ProjectTable model_table(const toml::table& table, const ProjectFile& file) {
  ProjectTable model{.match = {.line = table.source().begin.line}};
  for (const auto& [name, node] : in_order(table))
    (*name == "match" ? model.match : model.keys.emplace_back()) = key_of(*name, *node, file);
  return model;
}

}  // namespace

std::string ProjectFile::place(std::size_t line) const {
  return fmt::format("{}, line {}", path.string(), line);
}

fs::path ProjectFile::folder() const { return path.has_parent_path() ? path.parent_path() : "."; }

ProjectFile read_project_file(const fs::path& path) {
  ProjectFile file{path};
  const toml::table whole = parse(file);
  for (const auto& [name, node] : in_order(whole)) {
    if (*name != "model") {
      file.top.keys.push_back(key_of(*name, *node, file));
    } else if (node->is_array_of_tables()) {
      for (const toml::node& one : *node->as_array())
        file.models.push_back(model_table(*one.as_table(), file));
    } else {
      fail("{}: start each model's table with [[model]], in two pairs of brackets.",
           file.place(name->source().begin.line));
    }
  }
  return file;
}

bool is_project_file(const fs::path& file) {
  return lower_case(file.filename().string()) == project_file_name;
}

std::optional<fs::path> project_file_in(const fs::path& folder) {
  if (!os::is_folder(folder)) return std::nullopt;
  std::optional<fs::path> found;
  for (const fs::path& file : os::list_folder(folder).files) {
    if (is_project_file(file) && (!found || file.filename() == project_file_name)) found = file;
  }
  return found;
}

}  // namespace nngauge
