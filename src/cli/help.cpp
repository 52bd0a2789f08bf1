#include "cli/help.h"

#include <fmt/core.h>

#include <set>

#include "backend/formats.h"
#include "base/text.h"
#include "jobs/runtimes.h"
#include "service/service.h"

namespace nngauge::cli {
namespace {

ParameterGroup report_flags(const Command& command) {
  ParameterGroup group{"Reports (FILE may be - for standard output)",
                       {{"json", "FILE", "The Result, from which all others can be made"},
                        {"html", "FILE", "One page with charts, which opens offline"},
                        {"xlsx", "FILE", "An Excel workbook"},
                        {"csv", "FILE", "The workbook's first sheet"},
                        {"md", "FILE", "Markdown"}}};
  if (command.name == "profile" || command.name == "report") {
    group.parameters.push_back({"trace", "FILE", "A profile's timeline, for Perfetto"});
  }
  if (std::set<std::string>{"run", "convert", "gate", "report"}.contains(command.name)) {
    group.parameters.push_back({"junit", "FILE", "JUnit XML, for a CI server"});
  }
  group.parameters.push_back(
      {"verbose", "", "Print every detail, and the runtimes' own logs", ValueKind::toggle});
  return group;
}

Command serve_command() {
  return {"serve",
          "Offer all of this as a web page, on loopback",
          {"nngauge serve models/"},
          {{"",
            {{"folder", "DIR", "The page sees and writes nothing outside it. Default: this folder",
              ValueKind::path, Count::one, Place::optional_positional}}},
           {"Server",
            {{"port", "N", "Default: any that is free"},
             {"max-upload", "MB",
              "The largest file that may be dropped on the page. Default: 2048"}}}}};
}

std::string entry(const std::string& name, const std::string& text) {
  constexpr std::size_t indent = 30;
  constexpr std::size_t width = 100;
  std::string out = fmt::format("  {:<{}}", name, indent - 3);
  std::size_t column = out.size();
  for (const std::string_view word : split(text, ' ')) {
    if (column + 1 + word.size() > width) {
      out += "\n" + std::string(indent - 1, ' ');
      column = indent - 1;
    }
    out += fmt::format(" {}", word);
    column += 1 + word.size();
  }
  return out + '\n';
}

}  // namespace

std::vector<Command> shell_commands() {
  std::vector<Command> all = commands();
  for (Command& command : all) command.groups.push_back(report_flags(command));
  all.push_back(serve_command());
  return all;
}

std::string versions() {
  std::string text = fmt::format("nngauge {}\n", version());
  Runtimes runtimes({}, {});
  for (const std::string& backend : backend_names()) {
    const RuntimeInfo& info = runtimes.of(backend);
    if (!info.unavailable) text += fmt::format("  {} {}\n", info.runtime, info.version);
  }
  return text;
}

std::string overview(const std::vector<Command>& commands) {
  std::string out =
      "nngauge runs a model on several runtimes, and says which is fastest, whether the result is\n"
      "still right, which layer broke it, and which operator is slow.\n\n"
      "Usage: nngauge COMMAND [--help]\n\n";
  for (const Command& command : commands)
    out += fmt::format("  {:<9} {}\n", command.name, command.summary);
  return out +
         "\nExit status: 0 all is well; 1 a model failed, was inaccurate or regressed; 2 a wrong "
         "call.\n";
}

std::string help(const Command& command) {
  std::string usage = "nngauge " + command.name;
  std::string groups;
  for (const ParameterGroup& group : command.groups) {
    groups += group.title.empty() ? "\n" : fmt::format("\n{}:\n", group.title);
    for (const Parameter& parameter : group.parameters) {
      std::string name = parameter.value_name;
      if (parameter.place == Place::flag) {
        name = fmt::format("--{} {}", parameter.name, name);
      } else if (parameter.place == Place::optional_positional) {
        usage += fmt::format(" [{}]", name);
      } else {
        usage += fmt::format(" {}{}", name,
                             parameter.count == Count::one || name.ends_with(']') ? "" : "...");
      }
      groups += entry(name, parameter.help);
    }
  }
  return fmt::format("{}.\n\nUsage: {} [FLAGS]\n{}\nExamples:\n  {}\n", command.summary, usage,
                     groups, join(command.examples, "\n  "));
}

}  // namespace nngauge::cli
