#include "service/project/project.h"

#include <algorithm>

#include "base/codes.h"
#include "base/text.h"
#include "models/find.h"
#include "service/project/networks.h"
#include "service/project/patterns.h"
#include "service/shared_flags.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

using Confine = void (*)(const fs::path&);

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
  const std::vector<Network> networks = networks_of(members, file, request.arguments, reader);
  std::vector<std::string> paths;
  for (const Member& member : members)
    paths.insert(paths.end(), member.paths.begin(), member.paths.end());
  if (!members.empty()) check_patterns(file, paths);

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
