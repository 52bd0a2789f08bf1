#include "service/project/project.h"

#include <algorithm>

#include "base/codes.h"
#include "base/text.h"
#include "models/find.h"
#include "models/pairs.h"
#include "service/project/keys.h"
#include "service/project/patterns.h"
#include "service/shared_flags.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

using Confine = void (*)(const fs::path&);

// A model, or a pair of `gate`.
struct Member {
  std::string id;                  // The path, or the pair's name.
  std::vector<std::string> paths;  // By which a pattern may name it; the likeliest first.
};

// Members that share their settings, and are ranked together.
struct Network {
  std::string name;
  Keys keys;
  std::vector<std::string> members;
};

std::vector<std::string> operands_of(const Arguments& arguments) {
  Request unused;
  const Flags flags = declared(arguments.command, unused);
  std::vector<std::string> operands;
  for (const Flag& flag : flags.all()) {
    const auto given = arguments.values.find(flag.name);
    if (flag.place != Place::flag && given != arguments.values.end())
      operands.insert(operands.end(), given->second.begin(), given->second.end());
  }
  return operands;
}

bool reads_projects(const Arguments& arguments) {
  Request unused;
  const Flags flags = declared(arguments.command, unused);
  if (arguments.values.contains("config") && arguments.values.contains("no-config"))
    fail("--config and --no-config exclude each other. Give one.");
  return !arguments.values.contains("no-config") &&
         std::any_of(flags.all().begin(), flags.all().end(),
                     [](const Flag& flag) { return flag.name == "config"; });
}

// For `gate`, NEW's comes before OLD's.
std::optional<fs::path> find_file(const Request& request) {
  const auto named = request.arguments.values.find("config");
  if (named != request.arguments.values.end()) return named->second.at(0);
  std::optional<fs::path> found;
  for (const std::string& operand : operands_of(request.arguments)) {
    const auto file = project_file_in(operand);
    std::error_code ignored;
    if (file && found && !std::holds_alternative<GateSettings>(request.settings) &&
        !fs::equivalent(*file, *found, ignored)) {
      fail(
          "{} and {} are both project files. Name one with --config, or give one folder at a time.",
          found->string(), file->string());
    }
    if (file) found = file;
  }
  return found ? std::optional(found->lexically_normal()) : std::nullopt;
}

// None where the operands are not models, but saved Results or captures.
std::vector<Member> members_of(const Request& request, const ProjectFile& file) {
  const std::vector<std::string> operands = operands_of(request.arguments);
  const auto is_model = [](const std::string& path) {
    return os::is_folder(path) ? !models_in(path).empty() : format_of(path).has_value();
  };
  const bool is_run = std::holds_alternative<RunSettings>(request.settings);
  if (!is_run && !std::all_of(operands.begin(), operands.end(), is_model)) return {};

  std::vector<Member> members;
  if (std::holds_alternative<GateSettings>(request.settings)) {
    for (const auto& [name, pair] : pair_models(operands.at(0), operands.at(1))) {
      Member& member = members.emplace_back(Member{name, {name}});
      for (const auto& path : {pair.new_file, pair.old_file}) {
        if (path) member.paths.push_back(path_from(file, *path));
      }
    }
  } else if (request.arguments.values.contains("models")) {
    for (const std::string& path : find_models(operands)) {
      Member& member = members.emplace_back(Member{path, {path_from(file, path)}});
      for (const std::string& operand : operands) {
        // A file that stands elsewhere speaks of the folder that is given.
        const fs::path below = fs::path(path).lexically_relative(operand);
        if (member.paths[0].starts_with("../") && os::is_folder(operand) && !below.empty() &&
            *below.begin() != "..")
          member.paths.insert(member.paths.begin(), below);
      }
    }
  } else {
    members.emplace_back();
    for (const std::string& path : operands) members[0].paths.push_back(path_from(file, path));
  }
  return members;
}

bool is_for(const ProjectTable& table, const Member& member) {
  return std::any_of(
      table.match.values.begin(), table.match.values.end(), [&](const auto& pattern) {
        return std::any_of(member.paths.begin(), member.paths.end(),
                           [&](const std::string& path) { return matches(pattern, path); });
      });
}

bool describes_network(const Keys& keys) {
  return std::any_of(keys.begin(), keys.end(), [](const auto& key) {
    constexpr std::array telling{"reference", "expect", "input", "shape", "dim"};
    return std::count(telling.begin(), telling.end(), key.first) > 0;
  });
}

std::string stem_path(const fs::path& model) { return model.parent_path() / network_stem(model); }

// By its reference; else by a table that says what it is fed; else by its own name.
std::string network_name(const Keys& keys, const std::string& pattern, const Member& member,
                         const ProjectFile& file) {
  const auto reference = keys.find("reference");
  const std::string path =
      reference != keys.end() ? path_from(file, reference->second.values.at(0)) : "";
  if (format_of(path)) return stem_path(path);
  if (!pattern.empty()) return pattern;
  // A HarmonyOS benchmark app keeps the tensors of all its models in that one folder.
  if (!path.empty() && path.find("reference_data") == std::string::npos) return path;
  return member.paths.empty() ? "" : stem_path(member.paths[0]);
}

bool are_same(const Keys& a, const Keys& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const auto& x, const auto& y) {
    return x.first == y.first && x.second.values == y.second.values;
  });
}

std::vector<Network> networks_of(const std::vector<Member>& members, const ProjectFile& file,
                                 const Arguments& given, KeyReader& reader) {
  Keys top;
  reader.overlay(top, reader.read(file.top, Level::top));
  std::vector<Keys> tables;
  tables.reserve(file.models.size());
  for (const ProjectTable& table : file.models) tables.push_back(reader.read(table, Level::table));
  Keys flags;
  for (const auto& [name, values] : given.values) flags[name] = {values, Level::flag};

  std::vector<Network> networks;
  std::vector<std::string> strays;
  for (const Member& member : members.empty() ? std::vector<Member>(1) : members) {
    Network own{.keys = top};
    std::string pattern;
    bool has_table = false;
    for (std::size_t i = 0; i < tables.size(); ++i) {
      if (!is_for(file.models[i], member)) continue;
      reader.overlay(own.keys, tables[i]);
      has_table = true;
      if (describes_network(tables[i])) pattern = file.models[i].match.values[0];
    }
    if (!has_table && !tables.empty() && !member.paths.empty()) strays.push_back(member.paths[0]);
    reader.overlay(own.keys, flags);
    own.name = network_name(own.keys, pattern, member, file);
    auto known = std::find_if(networks.begin(), networks.end(), [&](const Network& other) {
      return other.name == own.name && are_same(other.keys, own.keys);
    });
    if (known == networks.end()) known = networks.insert(known, std::move(own));
    if (!member.id.empty()) known->members.push_back(member.id);
  }
  if (!strays.empty()) reader.notes.emplace_back("no [[model]] table is for " + join(strays, ", "));
  return networks;
}

void tell_apart(std::vector<Network>& networks) {
  std::set<std::string> taken;
  for (Network& network : networks) {
    const std::string name = network.name;
    for (int n = 2; !taken.insert(network.name).second; ++n)
      network.name = fmt::format("{} ({})", name, n);
  }
}

// Of those that are in effect.
void check_paths(const Keys& keys, Confine confine) {
  for (const auto& entry : keys) {
    const KeyValue& value = entry.second;
    for (const std::string& path : value.paths_read) {
      failing_within(value.place, [&] {
        if (confine != nullptr) confine(path);
        std::error_code ignored;
        if (!fs::exists(path, ignored)) fail(Code::no_such_path, {{"path", path}});
      });
    }
  }
}

// What is said of all networks, or of a task that something stronger has replaced, may not apply.
void drop_other_tasks_keys(Arguments& arguments, const Keys& keys, bool is_alone) {
  const auto unused_in = [](const auto& settings) -> decltype(unused_flags({})) {
    if constexpr (requires { settings.check; }) return unused_flags(settings.check.task);
    return {};
  };
  const auto task = keys.find("task");
  for (const auto& [flag, needed] : std::visit(unused_in, read_request(arguments).settings)) {
    const KeyValue& value = keys.at(flag);
    const bool is_replaced = task != keys.end() && value.level < task->second.level;
    if (is_replaced || (value.level != Level::table && !is_alone)) {
      arguments.values.erase(flag);
    } else if (value.level != Level::flag) {
      fail("{}: {} applies to nothing here. Leave it out, or give {}.", value.place, flag, needed);
    }
  }
}

ProjectPart part_of(const Network& network, bool is_alone) {
  ProjectPart part{network.name, {network.members.begin(), network.members.end()}};
  if (is_alone) return part;
  if (const auto dims = network.keys.find("dim"); dims != network.keys.end()) {
    for (const std::string& text : dims->second.values) {
      const std::string name(trim(name_in(text)));
      if (!dims->second.own_names.contains(name)) part.shared_dims.insert(name);
    }
  }
  ImageOptions unused;
  Flags pictures;
  add_picture_flags(pictures, unused);
  part.shares_picture_flags =
      std::none_of(pictures.all().begin(), pictures.all().end(), [&](const Flag& flag) {
        return network.keys.contains(flag.name) && network.keys.at(flag.name).level == Level::table;
      });
  return part;
}

// Its own models stand in place of the operands, and get their share of a time that is for all.
void take_members(Arguments& own, const Network& network, const Request& whole, std::size_t count) {
  if (std::holds_alternative<RunSettings>(whole.settings)) {
    if (const auto implied = implied_reference(std::get<RunSettings>(read_request(own).settings)))
      own.values["reference"] = {*implied};
  }
  own.values["models"] = network.members;
  const auto time = network.keys.find("time");
  if (time == network.keys.end() || time->second.level == Level::table) return;
  const double share = static_cast<double>(network.members.size()) / static_cast<double>(count);
  own.values["time"] = {
      fmt::format("{}", share * read_number("time", time->second.values.at(0), 0, max_time_s))};
}

ProjectRequest split(const Request& request, const fs::path& path, Trust trust, Confine confine) {
  for (const std::string& named : request.files_named) {
    std::error_code ignored;
    if (!fs::exists(named, ignored)) return {request};  // The service has the error for that.
  }
  const ProjectFile file = read_project_file(path);
  KeyReader reader(file, request.arguments, trust);
  const std::vector<Member> members = members_of(request, file);
  std::vector<Network> networks = networks_of(members, file, request.arguments, reader);
  std::vector<std::string> paths;
  for (const Member& member : members)
    paths.insert(paths.end(), member.paths.begin(), member.paths.end());
  if (!members.empty()) check_patterns(file, paths);
  tell_apart(networks);

  Arguments whole = request.arguments;
  for (const auto& [name, value] : networks[0].keys) {
    if (is_job_wide(name)) whole.values[name] = value.values;
  }
  Request outer = read_request(whole);
  outer.command_line = request.command_line;
  outer.files_named.push_back(path);
  outer.notes = {Note("the settings come from " + path.string())};
  add_all(outer.notes, reader.notes);
  if (const auto* const run = std::get_if<RunSettings>(&request.settings))
    add_all(outer.notes, models_left_out(run->models));

  const bool is_alone = networks.size() == 1 && file.models.size() <= 1;
  for (const Network& network : networks) {
    check_paths(network.keys, confine);
    Arguments own{whole.command};
    for (const auto& [name, value] : network.keys) own.values[name] = value.values;
    drop_other_tasks_keys(own, network.keys, is_alone);
    if (own.values.contains("models") && !members.empty())
      take_members(own, network, request, members.size());
    // Two networks may have models of one name.
    if (own.values.contains("dump") && networks.size() > 1) {
      std::string& dump = own.values["dump"].at(0);
      dump = fs::path(dump) /
             fmt::format("{}_{}", outer.parts.size() + 1, clean_name(network.name).substr(0, 80));
    }
    outer.parts.push_back(read_request(own));
    outer.parts.back().part = part_of(network, is_alone);
  }
  return {std::move(outer), reader.reports};
}

}  // namespace

ProjectRequest with_project(const Request& request) {
  const auto file = reads_projects(request.arguments) ? find_file(request) : std::nullopt;
  if (!file) return {request};
  return split(request, *file,
               request.arguments.values.contains("config") ? Trust::named : Trust::found, nullptr);
}

Request with_page_project(const Request& request, Confine confine) {
  if (!reads_projects(request.arguments)) return request;
  if (const auto file = find_file(request)) {
    confine(*file);
    return split(request, *file, Trust::page, confine).request;
  }
  const auto served = project_file_in(".");
  if (!served) return request;
  // So that the command line repeats the job.
  Arguments naming = request.arguments;
  naming.values["config"] = {served->filename()};
  return with_page_project(read_request(naming), confine);
}

}  // namespace nngauge
