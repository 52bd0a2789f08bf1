// Measures and checks models: the main job.
#pragma once

#include "accuracy/judge.h"
#include "inputs/dump.h"
#include "inputs/request.h"
#include "measure/runner.h"
#include "result/result.h"

namespace nngauge {

struct RunRequest {
  std::vector<std::string> models;   // Files and folders.
  std::vector<std::string> devices;  // Empty for all that each backend has.
  std::vector<int> threads{1};
  std::vector<Precision> precisions{Precision::fp32};
  std::vector<std::string> options;  // BACKEND.KEY=VALUE

  DataRequest data;
  std::optional<std::string> reference;  // A model, or a folder of tensors.
  LimitOverrides limits;
  std::optional<std::string> dump_dir;
  DumpFormat dump_format = DumpFormat::npy;

  int rounds = 10;
  std::optional<double> time_s;  // Empty for a budget that grows with the cases.
  double pause_ms = 0;
  double sustain_s = 0;
  Isolation isolation;
};

Result run_models(RunRequest request, const Control& control);

}  // namespace nngauge
