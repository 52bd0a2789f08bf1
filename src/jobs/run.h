// Measures and checks models: the main job.
#pragma once

#include "inputs/dump.h"
#include "inputs/settings.h"
#include "models/case.h"
#include "result/result.h"
#include "tasks/settings.h"

namespace nngauge {

struct RunSettings {
  std::vector<std::string> models;       // Files and folders.
  std::optional<std::string> reference;  // A model, or a folder of tensors.
  CaseSettings cases;
  InputSettings inputs;
  CheckSettings check;
  std::optional<std::string> dump_dir;
  std::optional<DumpFormat> dump_format;
  bool dump_all = false;
  std::optional<int> rounds;     // Empty for a count that fits each case.
  bool rehearsal = false;        // Finds a wrong call, and measures nothing.
  std::optional<double> time_s;  // Empty for a budget that grows with the cases.
  std::optional<double> resolve_percent;
  double pause_ms = 0;
  double sustain_s = 0;
};

Result run_job(RunSettings settings, const Conditions& conditions, const Control& control);

// The folder that serves as the reference where the settings name none. HarmonyOS benchmark apps
// keep reference_data/ beside their folder of models, or inside it.
std::optional<std::string> implied_reference(const RunSettings& settings);

}  // namespace nngauge
