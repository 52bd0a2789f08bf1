#include "service/project/networks.h"

#include <algorithm>

#include "base/text.h"
#include "models/find.h"
#include "models/pairs.h"
#include "service/project/patterns.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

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
  std::string path = reference != keys.end() ? path_from(file, reference->second.values.at(0)) : "";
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

void tell_apart(std::vector<Network>& networks) {
  std::set<std::string> taken;
  for (Network& network : networks) {
    const std::string name = network.name;
    for (int n = 2; !taken.insert(network.name).second; ++n)
      network.name = fmt::format("{} ({})", name, n);
  }
}

}  // namespace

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
  tell_apart(networks);
  return networks;
}

}  // namespace nngauge
