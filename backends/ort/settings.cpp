#include "settings.h"

#include <filesystem>
#include <sstream>

namespace nng::ort {
namespace {

constexpr Option optimization{
    "optimization", "all", "all|extended|basic|off",
    "How far the graph is rewritten: basic folds constants, extended fuses operators, all changes "
    "layouts too"};
constexpr Option spinning{"spinning", "always", "always|during_run|never",
                          "When idle threads spin. With always, ONNX Runtime's default, they go on "
                          "for a moment after a run"};
constexpr Option arena{"arena", "on", "on|off", "Keep freed memory for the next run"};
constexpr Option memory_pattern{"memory_pattern", "on", "on|off",
                                "Plan the inner tensors as one block after the first run"};
constexpr Option config{"config", "", "",
                        "More session settings, as KEY=VALUE;KEY=VALUE, such as "
                        "session.x64quantprecision=1"};
constexpr Option log{"log", "off", "off|warning|verbose", "How much ONNX Runtime itself prints"};

GraphOptimizationLevel optimization_level(const std::string& choice) {
  if (choice == "off") return ORT_DISABLE_ALL;
  if (choice == "basic") return ORT_ENABLE_BASIC;
  return choice == "extended" ? ORT_ENABLE_EXTENDED : ORT_ENABLE_ALL;
}

void add_config_entries(Ort::SessionOptions& options, const std::string& entries) {
  std::istringstream stream(entries);
  for (std::string entry; std::getline(stream, entry, ';');) {
    const std::size_t equals = entry.find('=');
    if (equals == std::string::npos) {
      throw Error("ort.config takes KEY=VALUE;KEY=VALUE, not \"" + entry + "\"");
    }
    options.AddConfigEntry(entry.substr(0, equals).c_str(), entry.substr(equals + 1).c_str());
  }
}

}  // namespace

void report_options(const Host& host) {
  for (const Option& option : {optimization, spinning, arena, memory_pattern, config, log}) {
    host.option(option);
  }
}

void advise(const Host& host, const LoadRequest& request) {
  const std::string level = optimization.in(request);
  host.recipe({"Ort::SessionOptions options;",
               "options.SetIntraOpNumThreads(" + std::to_string(request.threads) + ");",
               "options.SetGraphOptimizationLevel(" +
                   (level == "off" ? "ORT_DISABLE_ALL" : "ORT_ENABLE_" + capitals(level)) + ");",
               R"(options.AddConfigEntry("session.set_denormal_as_zero", "1");)",
               std::string(R"(options.AddConfigEntry("session.force_spinning_stop", ")") +
                   (spinning.in(request) == "during_run" ? '1' : '0') + "\");"});
  host.suggest(optimization, "extended");
}

OrtLoggingLevel log_level(const LoadRequest& request) {
  const std::string choice = log.in(request);
  if (choice == "verbose") return ORT_LOGGING_LEVEL_VERBOSE;
  // Errors come back as a status anyway.
  return choice == "warning" ? ORT_LOGGING_LEVEL_WARNING : ORT_LOGGING_LEVEL_FATAL;
}

Ort::SessionOptions session_options(const Host& host, const LoadRequest& request) {
  Ort::SessionOptions options;
  // The user's entries come first, so that they cannot override the settings that are reported
  // below.
  add_config_entries(options, config.in(request));
  options.SetLogSeverityLevel(log_level(request));
  options.SetIntraOpNumThreads(request.threads);
  options.SetGraphOptimizationLevel(optimization_level(optimization.in(request)));
  options.AddConfigEntry("session.set_denormal_as_zero", "1");
  const std::string spin = spinning.in(request);
  options.AddConfigEntry("session.intra_op.allow_spinning", spin == "never" ? "0" : "1");
  options.AddConfigEntry("session.force_spinning_stop", spin == "during_run" ? "1" : "0");
  if (arena.in(request) == "off") options.DisableCpuMemArena();
  if (memory_pattern.in(request) == "off") options.DisableMemPattern();
  if (request.observe == NNG_OBSERVE_OPERATORS) {
    options.EnableProfiling((request.work_dir + "/ort_profile").c_str());
  }
  if (request.observe == NNG_OBSERVE_TENSORS) {
    // The model with exposed tensors is loaded from memory, so it must be told where its weights
    // are.
    options.AddConfigEntry("session.model_external_initializers_file_folder_path",
                           std::filesystem::absolute(request.path).parent_path().c_str());
  }

  host.effect("device", "cpu");
  host.effect("threads", std::to_string(request.threads));
  host.effect("denormals", "flushed");
  for (const Option& option : {optimization, spinning}) host.effect(option.key, option.in(request));
  return options;
}

}  // namespace nng::ort
