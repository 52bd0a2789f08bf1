#include "front/cli/arguments.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "base/text.h"
#include "front/cli/output.h"
#include "front/cli/overview.h"
#include "report/display.h"
#include "service/project/project.h"

namespace nngauge::cli {
namespace {

constexpr std::size_t help_indent = 32;
constexpr std::size_t help_width = 100;

Flags output_flags(const Settings& settings, Output& output) {
  const auto report = [&output](Format format, const char* help) -> Flag {
    return {std::string(name_of(format)), "FILE", help,
            [&output, format](auto&, auto& path) { output.reports.emplace_back(format, path); }};
  };
  const auto is_one_of = [&]<class... T>(const T&...) {
    return (std::holds_alternative<T>(settings) || ...);
  };
  std::vector<Flag> all{report(Format::json, "The Result, from which all others can be made"),
                        report(Format::html, "One page with charts, which opens offline"),
                        report(Format::xlsx, "An Excel workbook"),
                        report(Format::csv, "The workbook's first sheet"),
                        report(Format::md, "Markdown")};
  if (is_one_of(ProfileSettings(), ReportSettings()))
    all.push_back(report(Format::trace, "A profile's timeline, for Perfetto"));
  if (is_one_of(RunSettings(), ConvertSettings(), GateSettings(), ReportSettings()))
    all.push_back(report(Format::junit, "JUnit XML, for a CI server"));
  all.push_back(
      toggle("verbose", "Print every detail, and the runtimes' own logs", output.verbose));
  Flags flags;
  flags.add("Reports (FILE may be - for standard output)", std::move(all));
  return flags;
}

// CLI11 splits the command line and lays out the help. Flags::read then checks the values.
class Parser {
 public:
  Parser(const Command& command, const std::vector<const Flags*>& declared)
      : command_(command.name), app_(command.summary + ".\n", "nngauge " + command.name) {
    app_.get_formatter()->column_width(help_indent);
    app_.get_formatter()->label("Positionals", "Operands");
    app_.footer("Examples:\n  " + join(command.examples, "\n  "));
    app_.get_help_ptr()->group("");
    for (const Flags* flags : declared) {
      for (const Flag& flag : flags->all()) add(flag);
    }
  }

  // An exit status if the help or an error has been printed.
  std::optional<ExitStatus> parse(int argc, char** argv) {
    try {
      app_.parse(argc - 1, argv + 1);
    } catch (const CLI::CallForHelp&) {
      for (CLI::Option* const operand : operands_) operand->required();
      fmt::print("{}", app_.help());
      return ExitStatus::well;
    } catch (const CLI::ParseError& error) {
      complain(fmt::format("{}. See `nngauge {} --help`.", error.what(), command_));
      return ExitStatus::wrong_call;
    }
    return std::nullopt;
  }

  [[nodiscard]] Arguments given(const Flags& flags) const {
    Arguments arguments{command_};
    for (const Flag& flag : flags.all()) {
      const CLI::Option& option = *options_.at(flag.name);
      if (option.count() > 0) arguments.values[flag.name] = option.results();
    }
    return arguments;
  }

 private:
  void add(const Flag& flag) {
    CLI::Option*& option = options_[flag.name];
    if (flag.count == Count::none) {
      option = app_.add_flag("--" + flag.name);
    } else if (flag.place == Place::flag) {
      option = app_.add_option("--" + flag.name)->take_all();
    } else {
      option = app_.add_option(flag.name);
      if (flag.count != Count::one) option->expected(-1)->allow_extra_args()->take_all();
      if (flag.place == Place::operand) operands_.push_back(option);
    }
    option->description(join(report::wrap(flag.help, help_width - help_indent), "\n"));
    if (flag.count != Count::none) option->option_text(flag.value_name);
    if (!flag.group.empty()) option->group(flag.group);
  }

  std::string command_;
  CLI::App app_;
  std::map<std::string, CLI::Option*> options_;
  std::vector<CLI::Option*> operands_;
};

using Parsed = std::variant<Call, ServeSettings, InitSettings, ExitStatus>;

// Of a command that is no job.
template <class Settings>
Parsed parse_settings(const Command& command, Flags (*flags_of)(Settings&), int argc, char** argv) {
  Settings settings;
  const Flags flags = flags_of(settings);
  Parser parser(command, {&flags});
  if (const auto status = parser.parse(argc, argv)) return *status;
  std::ignore = flags.read(parser.given(flags));
  return settings;
}

Parsed parse_call(const Command& command, int argc, char** argv) {
  Call call;
  Flags own;
  command.declare(own, call.request);
  const Flags output = output_flags(call.request.settings, call.output);
  Parser parser(command, {&own, &output});
  if (const auto status = parser.parse(argc, argv)) return *status;
  ProjectRequest project = with_project(read_request(parser.given(own)));
  Arguments reports = parser.given(output);
  for (const Flag& flag : output.all())
    reports.values.insert(project.reports.values.extract(flag.name));
  std::ignore = output.read(reports);
  call.request = std::move(project.request);
  for (const auto& [format, path] : call.output.reports) {
    if (path != "-") call.request.reports.push_back(path);
  }
  return call;
}

}  // namespace

Parsed parse_arguments(int argc, char** argv) {
  const std::string first = argc > 1 ? argv[1] : "";
  if (first == "--version") {
    fmt::print("{}", versions());
    return ExitStatus::well;
  }
  if (first.empty() || first == "--help" || first == "-h" || first == "help") {
    std::fputs(overview().c_str(), first.empty() ? stderr : stdout);
    return first.empty() ? ExitStatus::wrong_call : ExitStatus::well;
  }
  if (first == serve_command().name)
    return parse_settings(serve_command(), serve_flags, argc, argv);
  if (first == init_command().name) return parse_settings(init_command(), init_flags, argc, argv);
  for (const Command& command : commands()) {
    if (command.name == first) return parse_call(command, argc, argv);
  }
  complain(fmt::format("there is no command '{}'.", first));
  std::fputs(("\n" + overview()).c_str(), stderr);
  return ExitStatus::wrong_call;
}

}  // namespace nngauge::cli
