#include "service/service.h"

#include <algorithm>

#include "backend/formats.h"
#include "base/json.h"
#include "base/text.h"
#include "inputs/generator.h"
#include "measure/executor.h"
#include "os/clock.h"
#include "os/files.h"
#include "service/devices.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

const Command& command_of(const Request& request) {
  std::vector<std::string> names;
  for (const Command& command : commands()) {
    if (command.name == request.command) return command;
    names.push_back(command.name);
  }
  fail("there is no command '{}'. The commands are {}.", request.command, join(names, ", "));
}

std::vector<Parameter> parameters_of(const Request& request) {
  std::vector<Parameter> parameters;
  for (const ParameterGroup& group : command_of(request).groups) {
    parameters.insert(parameters.end(), group.parameters.begin(), group.parameters.end());
  }
  return parameters;
}

std::string label_of(const Parameter& parameter) {
  return parameter.place == Place::flag ? "--" + parameter.name : parameter.value_name;
}

// With each list split at its commas.
Request checked(const Request& request) {
  Request result{request.command, {}, request.site};
  for (const Parameter& parameter : parameters_of(request)) {
    const auto given = request.texts(parameter.name);
    if (given.empty() && parameter.place == Place::positional) {
      fail("{} is missing. See `nngauge {} --help`.", label_of(parameter), request.command);
    }
    if (given.size() > 1 && parameter.count == Count::one) {
      fail("{} is given {} times. Give it once.", label_of(parameter), given.size());
    }
    if (!request.has(parameter.name)) continue;
    auto& values = result.values[parameter.name];
    for (const std::string& text : given) {
      if (text.empty() || text.find('\0') != std::string::npos) {
        fail("{} has no usable value. Give it one, or leave it out.", label_of(parameter));
      }
      const auto pieces =
          parameter.count == Count::list ? split(text, ',') : std::vector<std::string_view>{text};
      values.insert(values.end(), pieces.begin(), pieces.end());
    }
  }
  for (const auto& [name, values] : request.values) {
    if (!result.has(name))
      fail("{0} has no --{1}. See `nngauge {0} --help`.", request.command, name);
  }
  return result;
}

// Of [NAME=]FILE; empty for a generator.
std::optional<std::string> path_in_source(const std::string& text) {
  std::error_code ignored;
  const std::size_t equals = fs::exists(text, ignored) ? std::string::npos : text.rfind('=');
  std::string path = equals == std::string::npos ? text : text.substr(equals + 1);
  return parse_generator(path) ? std::nullopt : std::optional(std::move(path));
}

std::vector<std::string> values_of_kind(const Request& request, ValueKind kind) {
  std::vector<std::string> values;
  for (const Parameter& parameter : parameters_of(request)) {
    if (parameter.kind != kind) continue;
    for (std::string& text : request.texts(parameter.name)) values.push_back(std::move(text));
  }
  return values;
}

void stamp(Result& result, const Request& request, const std::string& started,
           const Control& control) {
  result.tool.version = version();
  result.machine = executor_of(request.site).machine();
  result.command = request.command;
  result.command_line = command_line(request);
  result.started = started;
  result.interrupted = control.cancelled();
}

}  // namespace

Request parse_request(const Json& json) {
  if (!json.is_object() || !json.contains("command") || !json["command"].is_string()) {
    fail(R"(a request is an object such as {{"command": "run", "models": ["a.onnx"]}}.)");
  }
  Request request{json["command"]};
  for (const auto& [name, value] : json.items()) {
    if (name == "command" || value.is_null() || value == false) continue;
    if (value == true) {
      request.values[name];
      continue;
    }
    for (const Json& item : value.is_array() ? value : Json::array({value})) {
      if (!item.is_string() && !item.is_number()) fail("\"{}\" takes texts and numbers.", name);
      request.values[name].push_back(item.is_string() ? item.get<std::string>() : item.dump());
    }
  }
  return checked(request);
}

std::string command_line(const Request& request) {
  std::string line = "nngauge " + request.command;
  for (const Parameter& parameter : parameters_of(request)) {
    if (!request.has(parameter.name)) continue;
    std::vector<std::string> values = request.texts(parameter.name);
    if (parameter.count == Count::list) values = {join(values, ",")};
    if (parameter.kind == ValueKind::toggle) line += " --" + parameter.name;
    for (const std::string& value : values) {
      const bool dashed = value.starts_with('-');
      if (parameter.place == Place::flag) {
        line += fmt::format(" --{}{}{}", parameter.name, dashed ? '=' : ' ', shell_word(value));
      } else {
        line += " " + shell_word(dashed ? "./" + value : value);
      }
    }
  }
  return line;
}

std::vector<std::string> paths_read(const Request& request) {
  std::vector<std::string> paths = values_of_kind(request, ValueKind::path);
  for (const std::string& source : values_of_kind(request, ValueKind::source)) {
    if (auto path = path_in_source(source)) paths.push_back(std::move(*path));
  }
  return paths;
}

std::vector<std::string> paths_written(const Request& request) {
  return values_of_kind(request, ValueKind::destination);
}

void check_destination(const std::string& path, const Request& request) {
  std::error_code ignored;
  const auto is_it = [&](const std::string& read) { return fs::equivalent(read, path, ignored); };
  const auto read = paths_read(request);
  if (std::any_of(read.begin(), read.end(), is_it)) {
    fail("{}: this command reads that file, so it is not overwritten. Choose another name.", path);
  }
  const bool is_weights = lower_case(fs::path(path).extension().string()) == ".bin" &&
                          fs::exists(fs::path(path).replace_extension(".param"), ignored);
  if (format_of(path) || is_weights) {
    fail("{}: that is a model's name, and no model is overwritten. Choose another.", path);
  }
  os::check_writable(path);
}

Result handle_in_process(Request request, Journal& journal, const Control& control) {
  for (const Parameter& parameter : parameters_of(request)) {
    if (parameter.name == "in-process") request.values[parameter.name];
  }
  request.site.journal = &journal;
  return handle(std::move(request), control);
}

Result handle(Request request, const Control& control) {
  request = checked(request);
  for (const std::string& path : values_of_kind(request, ValueKind::path)) {
    if (std::error_code error; !fs::exists(path, error)) {
      fail("{}: {}. Check the path.", path, error ? error.message() : "no such file or folder");
    }
  }
  const std::string started = os::iso_time();
  const JobFunction job = [&](const Request& own, const Control& own_control) {
    Result result = command_of(own).execute(own, own_control);
    // A saved Result that is reported again keeps its own.
    if (own.command != "report" || !result.results.empty())
      stamp(result, own, started, own_control);
    return result;
  };
  if (!request.has("on")) return job(request, control);
  Result result = run_on_devices(request, job, control);
  if (!result.on) stamp(result, request, started, control);
  return result;
}

}  // namespace nngauge
