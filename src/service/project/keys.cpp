#include "service/project/keys.h"

#include <algorithm>

#include "base/codes.h"
#include "base/text.h"
#include "service/command.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

bool is_one_of(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::count(words.begin(), words.end(), word) > 0;
}

const Flag* flag_named(const Flags& flags, const std::string& name) {
  const auto found = std::find_if(flags.all().begin(), flags.all().end(), [&](const Flag& flag) {
    return flag.name == name && flag.place == Place::flag;
  });
  return found != flags.all().end() ? &*found : nullptr;
}

// The command line declares these itself.
bool is_report(const std::string& key) {
  return is_one_of(key, {"json", "html", "xlsx", "csv", "md", "junit", "trace"});
}

// The flags of all commands that read a project file, and whether some command takes a list.
const std::map<std::string, bool>& all_keys() {
  static const std::map<std::string, bool> all = [] {
    std::map<std::string, bool> keys;
    for (const Command& command : commands()) {
      Request unused;
      const Flags flags = declared(command.name, unused);
      if (flag_named(flags, "config") == nullptr) continue;
      for (const Flag& flag : flags.all()) {
        if (flag.place == Place::flag) keys[flag.name] |= flag.count == Count::list;
      }
    }
    keys.erase("config");
    keys.erase("no-config");
    return keys;
  }();
  return all;
}

// The key that starts most like it.
std::string nearest_key(const std::string& name) {
  std::string wanted = lower_case(name.substr(std::min(name.find_first_not_of('-'), name.size())));
  std::replace(wanted.begin(), wanted.end(), '_', '-');
  std::pair<std::ptrdiff_t, std::string> best{1, "reference"};
  const auto consider = [&](const std::string& key) {
    const auto shared =
        std::mismatch(key.begin(), key.end(), wanted.begin(), wanted.end()).first - key.begin();
    if (shared > best.first && key != name) best = {shared, key};
  };
  for (const auto& entry : all_keys()) consider(entry.first);
  consider("match");
  return best.second;
}

bool is_device_flag(const std::string& name) {
  DeviceSettings unused;
  Flags flags;
  add_on_flags(flags, unused);
  return flag_named(flags, name) != nullptr;
}

// An option with free text can name a library to load or a file to write.
bool is_plain_option(const std::string& text) {
  const BackendOption option = parse_backend_option(text);
  return clean_name(option.value) == option.value && !option.key.ends_with("dir") &&
         !option.key.ends_with("path") && !option.key.ends_with("file");
}

[[noreturn]] void refuse(std::string_view what, Trust trust) {
  if (trust == Trust::page)
    fail("the page and the app do not let a project file {}. Use the command line.", what);
  fail("a project file that was only found may not {}. If you trust it, name it with --config.",
       what);
}

// Paths may have been typed on Windows.
std::string from_folder(const fs::path& folder, std::string path) {
  std::error_code ignored;
  if (!fs::exists(folder / path, ignored)) std::replace(path.begin(), path.end(), '\\', '/');
  const fs::path whole = folder / path;
  // After a link, ".." does not lead back.
  const fs::path shorter = whole.lexically_normal();
  const bool is_same =
      path.find("..") == std::string::npos || fs::equivalent(whole, shorter, ignored);
  return is_same ? shorter : whole;
}

void check_form(const ProjectKey& key, Count count, const std::string& value_name) {
  if (count == Count::none && !key.truth) fail("{} is true or false, with no quotes.", key.name);
  if (count != Count::none && key.truth == true)
    fail("{} takes {}, and not true.", key.name, value_name);
  if (key.is_table && value_name.find('=') == std::string::npos)
    fail("{} takes {}, and not a table.", key.name, value_name);
}

bool is_for_command_line(const Flag& flag, const std::string& name, bool dumps) {
  return flag.use == FileUse::written || name == "in-process" ||
         (name.starts_with("dump") && !dumps);
}

void refuse_beyond_trust(const ProjectKey& key, Trust trust) {
  if (trust == Trust::named) return;
  if (is_device_flag(key.name)) refuse("reach a device", trust);
  if (key.name == "option" && !std::all_of(key.values.begin(), key.values.end(), is_plain_option))
    refuse("give an option that can name a file", trust);
}

}  // namespace

bool is_job_wide(const std::string& key) {
  return is_device_flag(key) || is_report(key) ||
         is_one_of(key, {"in-process", "strict", "verbose"});
}

std::string name_in(const std::string& text) {
  std::error_code ignored;
  const std::size_t equals = text.find('=');
  return equals == std::string::npos || fs::exists(text, ignored) ? "" : text.substr(0, equals);
}

KeyReader::KeyReader(const ProjectFile& file, const Arguments& given, Trust trust)
    : file_(file), given_(given), trust_(trust), own_(declared(given.command, unused_)) {}

std::string KeyReader::destination(const std::string& text) const {
  if (trust_ == Trust::named) return from_folder(file_.folder(), text);
  const fs::path below = from_folder(".", text);
  fs::path reached = file_.folder();
  for (const fs::path& part : below) {
    reached /= part;
    const bool is_hidden = part != "." && part.string().starts_with('.');
    if (below.is_absolute() || is_hidden || fs::is_symlink(reached))
      refuse("write outside its folder, through a link or into hidden files", trust_);
  }
  return reached.lexically_normal();
}

void KeyReader::settle_path(const Flag& flag, std::string& text, KeyValue& value) const {
  if (flag.use == FileUse::none || text.empty()) return;
  if (flag.use == FileUse::written) {
    text = destination(text);
    return;
  }
  if (flag.use == FileUse::script && !is_script(text)) return;
  if (flag.use == FileUse::script && trust_ != Trust::named) refuse("run a script", trust_);
  std::error_code ignored;
  std::string name;
  if (flag.use == FileUse::source && !fs::exists(file_.folder() / text, ignored)) {
    name = text.substr(0, text.rfind('=') + 1);
    if (parse_generator(text.substr(name.size()))) return;
  }
  value.paths_read.push_back(from_folder(file_.folder(), text.substr(name.size())));
  text = name + value.paths_read.back();
}

void KeyReader::take_output(const ProjectKey& key, KeyValue value) {
  check_form(key, is_report(key.name) ? Count::one : Count::none, "FILE");
  if (value.is_off || trust_ == Trust::page) return;
  for (std::string& path : value.values) path = path == "-" ? path : destination(path);
  reports.values[key.name] = std::move(value.values);
}

std::optional<KeyValue> KeyReader::value_of(const ProjectKey& key, Level level) {
  const std::string& name = key.name;
  const bool is_output = is_report(name) || name == "verbose";
  if (!is_output && !all_keys().contains(name)) {
    if (name == "match") fail("match belongs below a line [[model]].");
    fail(Code::unknown_key, {{"key", name}, {"example", nearest_key(name)}});
  }
  if (level != Level::top && is_job_wide(name))
    fail("{} holds for the whole job. Move it above the first [[model]].", name);
  KeyValue value{key.values, level, file_.place(key.line), key.truth == false};
  if (is_output) {
    take_output(key, std::move(value));
    return std::nullopt;
  }
  const Flag* const flag = flag_named(own_, name);
  if (flag == nullptr) return std::nullopt;
  check_form(key, flag->count, flag->value_name);
  // What a flag replaces is never used, so it need not be right.
  const bool has_names = flag->value_name.find('=') != std::string::npos;
  if (value.is_off) return value;
  if (given_.values.contains(name) && !has_names) return std::nullopt;

  if (trust_ == Trust::page && is_for_command_line(*flag, name, given_.values.contains("dump"))) {
    notes.emplace_back(
        fmt::format("{}: {} is for the command line, and is left out", value.place, name));
    return std::nullopt;
  }
  refuse_beyond_trust(key, trust_);
  if (const std::string list = join(key.values, ",");
      flag->count == Count::one && all_keys().at(name) && list.find(',') != std::string::npos) {
    value.values = {list.substr(0, list.find(','))};
    notes.emplace_back(fmt::format("{}: {} takes one value of {}, so it is {}", value.place,
                                   given_.command, name, value.values[0]));
  } else if (name == "shape" && list.find('=') == std::string::npos) {
    value.values = {list};
  }
  for (std::string& text : value.values) {
    settle_path(*flag, text, value);
    if (has_names && level == Level::table)
      value.own_names.insert(std::string(trim(name_in(text))));
  }
  // A reference that holds only tensors gives `profile` no shapes.
  if (flag->value_name == "MODEL" && !value.values.empty() && os::is_folder(value.values[0]))
    return std::nullopt;

  Arguments alone{given_.command, {{name, value.values}}};
  Request trial;
  const Flags flags = declared(given_.command, trial);
  for (const Flag& operand : flags.all()) {
    if (operand.place == Place::operand) alone.values[operand.name] = {"any"};
  }
  std::ignore = flags.read(alone);
  return value;
}

Keys KeyReader::read(const ProjectTable& table, Level level) {
  Keys keys;
  for (const ProjectKey& key : table.keys) {
    auto value = failing_within(file_.place(key.line), [&] { return value_of(key, level); });
    if (value) keys[key.name] = std::move(*value);
  }
  return keys;
}

void KeyReader::overlay(Keys& keys, const Keys& over) const {
  const auto all_named = [](const KeyValue& value) {
    return std::none_of(value.values.begin(), value.values.end(),
                        [](const std::string& text) { return name_in(text).empty(); });
  };
  // Both say what is right.
  if (over.contains("reference")) keys.erase("expect");
  if (over.contains("expect")) keys.erase("reference");
  for (const auto& [name, value] : over) {
    const KeyValue below = std::exchange(keys[name], value);
    const Flag* const flag = flag_named(own_, name);
    if (value.is_off) keys.erase(name);
    if (value.is_off || flag == nullptr || flag->value_name.find('=') == std::string::npos ||
        !all_named(below) || !all_named(value)) {
      continue;
    }
    KeyValue& both = keys[name];
    both.own_names.insert(below.own_names.begin(), below.own_names.end());
    for (const std::string& text : below.values) {
      const auto has_name = [&](const std::string& other) {
        return name_in(other) == name_in(text);
      };
      if (std::none_of(value.values.begin(), value.values.end(), has_name))
        both.values.push_back(text);
    }
  }
}

}  // namespace nngauge
