#pragma once

#include <set>

#include "inputs/dump.h"
#include "measure/runner.h"
#include "result/case.h"

namespace nngauge {

// The option with which a backend writes its layers' outputs. It would spoil a timed run.
inline constexpr const char* layer_dump_option = "dump";

// Writes the cases of one run, each into a subfolder of its own.
class Dumper {
 public:
  // Makes the folder; a UserError if nothing can be written there.
  Dumper(std::filesystem::path folder, DumpFormat format);

  // Sets the case's `dump_dir`.
  void dump(Case& item, const Feed& feed, const std::vector<Tensor>& outputs);

  // Runs the dumped case once more with all its options, and keeps the runtime's own files.
  static void dump_layers(Case& item, Workload workload, const Isolation& isolation,
                          const Control& control);

 private:
  std::filesystem::path folder_;
  DumpFormat format_;
  std::set<std::string> taken_;
};

}  // namespace nngauge
