#include "service/request.h"

#include <algorithm>

#include "base/json.h"
#include "base/text.h"
#include "service/command.h"

namespace nngauge {

namespace fs = std::filesystem;

namespace {

template <class Settings>
std::vector<Source> sources_of(const Settings& settings) {
  std::vector<Source> sources;
  if constexpr (requires { settings.inputs; }) {
    sources = settings.inputs.inputs;
    sources.insert(sources.end(), settings.inputs.expects.begin(), settings.inputs.expects.end());
  } else if constexpr (requires { settings.from; }) {
    sources = {settings.from.source};
  }
  return sources;
}

}  // namespace

Flags declared(const std::string& command, Request& request) {
  Flags flags;
  command_named(command).declare(flags, request);
  return flags;
}

Request read_request(const Arguments& arguments) {
  Request request;
  const Flags flags = declared(arguments.command, request);
  request.arguments = flags.read(arguments);
  request.command_line = flags.command_line(request.arguments);
  for (const Flag& flag : flags.all()) {
    const auto given = request.arguments.values.find(flag.name);
    const bool is_path = flag.use == FileUse::read || flag.use == FileUse::written;
    if (!is_path || given == request.arguments.values.end()) continue;
    auto& paths = flag.use == FileUse::read ? request.files_named : request.destinations;
    paths.insert(paths.end(), given->second.begin(), given->second.end());
  }
  return request;
}

Arguments arguments_in(const Json& json) {
  if (!json.is_object() || !json.contains("command") || !json["command"].is_string())
    fail(R"(a request is an object such as {{"command": "run", "models": ["a.onnx"]}}.)");
  Arguments arguments{json["command"]};
  for (const auto& [name, value] : json.items()) {
    if (name == "command" || value.is_null() || value == false) continue;
    if (value == true) {
      arguments.values[name];
      continue;
    }
    for (const Json& item : value.is_array() ? value : Json::array({value})) {
      if (!item.is_string() && !item.is_number()) fail("\"{}\" takes texts and numbers.", name);
      arguments.values[name].push_back(item.is_string() ? item.get<std::string>() : item.dump());
    }
  }
  // Whoever can reach a page must not be able to run code through it.
  const auto decode = arguments.values.find("decode");
  if (decode != arguments.values.end() &&
      std::any_of(decode->second.begin(), decode->second.end(), is_script)) {
    fail("--decode: the page and the app run no script. Choose a format, or use the command line.");
  }
  return arguments;
}

Request for_one_device(const Request& request, const remote::Address& address) {
  Request unused;
  const Flags flags = declared(request.arguments.command, unused);
  Arguments own = request.arguments;
  own.values["on"] = {address.text};
  for (const Flag& flag : flags.all()) {
    if (flag.use != FileUse::written || !own.values.contains(flag.name)) continue;
    for (std::string& path : own.values[flag.name])
      path = fs::path(path) / clean_name(address.text);
  }
  Request single = read_request(own);
  for (const Request& part : request.parts) single.parts.push_back(for_one_device(part, address));
  single.part = request.part;
  single.notes = request.notes;
  return single;
}

std::vector<std::string> paths_read(const Request& request) {
  std::vector<std::string> paths = request.files_named;
  for (const Source& source : std::visit([](auto& s) { return sources_of(s); }, request.settings)) {
    if (!source.generator) paths.push_back(source.text);
  }
  const auto decode = request.arguments.values.find("decode");
  if (decode != request.arguments.values.end() && is_script(decode->second.at(0)))
    paths.push_back(decode->second[0]);
  if (const auto* const run = std::get_if<RunSettings>(&request.settings)) {
    if (auto folder = implied_reference(*run)) paths.push_back(std::move(*folder));
  }
  for (const Request& part : request.parts) {
    for (std::string& path : paths_read(part)) paths.push_back(std::move(path));
  }
  return paths;
}

std::vector<BackendOption> backend_options(const Request& request) {
  const auto options_of = [](const auto& settings) -> std::vector<BackendOption> {
    if constexpr (requires { settings.cases; }) return settings.cases.options;
    return {};
  };
  return std::visit(options_of, request.settings);
}

void check_destination(const std::string& path, const Request& request) {
  std::error_code ignored;
  const auto is_it = [&](const std::string& read) { return fs::equivalent(read, path, ignored); };
  const auto read = paths_read(request);
  if (std::any_of(read.begin(), read.end(), is_it))
    fail("{}: this command reads that file, so it is not overwritten. Choose another name.", path);
  // A model that is damaged does not name its weights, so net.onnx.data goes by its name too.
  const auto is_model_and = [&](std::string_view ending) {
    const std::string model = path.substr(0, path.size() - std::min(path.size(), ending.size()));
    return path.ends_with(ending) && format_of(model) && fs::exists(model, ignored);
  };
  if (is_model_and(".data") || is_model_and("_data") || is_model_and(".weight"))
    fail("{}: this command reads that file, or it holds a model's weights. Choose another name.",
         path);
  if (format_of(path) || is_weights_file(path))
    fail("{}: that is a model's name, and no model is overwritten. Choose another.", path);
  os::check_writable(path);
}

}  // namespace nngauge
