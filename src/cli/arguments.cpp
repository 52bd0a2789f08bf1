#include "cli/arguments.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/help.h"

namespace nngauge::cli {
namespace {

using Options = std::map<std::string, CLI::Option*>;

CLI::Option* add_parameter(CLI::App& app, const Parameter& parameter) {
  if (parameter.kind == ValueKind::toggle) return app.add_flag("--" + parameter.name);
  if (parameter.place != Place::flag) {
    CLI::Option* const option = app.add_option(parameter.name);
    return parameter.count == Count::one ? option
                                         : option->expected(-1)->allow_extra_args()->take_all();
  }
  // The service says whether it may be repeated.
  return app.add_option("--" + parameter.name)->take_all();
}

Request request_of(const Command& command, const Options& options) {
  Request request{command.name};
  for (const ParameterGroup& group : command.groups) {
    for (const Parameter& parameter : group.parameters) {
      const CLI::Option& option = *options.at(parameter.name);
      if (option.count() == 0) continue;
      auto& values = request.values[parameter.name];
      if (parameter.kind != ValueKind::toggle) values = option.results();
    }
  }
  return request;
}

// Moves the flags that only the command line has out of the request.
Call call_of(Request request) {
  Call call{.verbose = request.values.erase("verbose") > 0};
  for (const char* name : enum_names(Format{})) {
    for (const std::string& path : request.texts(name)) {
      call.reports.emplace_back(*parse_enum<Format>(name), path);
    }
    request.values.erase(name);
  }
  call.request = std::move(request);
  return call;
}

}  // namespace

std::variant<Call, ExitStatus> parse_arguments(int argc, char** argv) {
  const std::string first = argc > 1 ? argv[1] : "";
  const std::vector<Command> all = shell_commands();
  if (first == "--version") {
    fmt::print("{}", versions());
    return well;
  }
  if (first.empty() || first == "--help" || first == "-h" || first == "help") {
    fmt::print(first.empty() ? stderr : stdout, "{}", overview(all));
    return first.empty() ? wrong_call : well;
  }
  const auto command = std::find_if(all.begin(), all.end(),
                                    [&](const Command& known) { return known.name == first; });
  if (command == all.end()) {
    fmt::print(stderr, "nngauge: there is no command '{}'.\n\n{}", first, overview(all));
    return wrong_call;
  }

  CLI::App app;
  Options options;
  for (const ParameterGroup& group : command->groups) {
    for (const Parameter& parameter : group.parameters)
      options[parameter.name] = add_parameter(app, parameter);
  }
  try {
    app.parse(argc - 1, argv + 1);
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}", help(*command));
    return well;
  } catch (const CLI::ParseError& error) {
    fmt::print(stderr, "nngauge: {}. See `nngauge {} --help`.\n", error.what(), first);
    return wrong_call;
  }
  return call_of(request_of(*command, options));
}

}  // namespace nngauge::cli
