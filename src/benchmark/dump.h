// --dump: what the cases of a run leave behind.
#pragma once

#include <set>

#include "inputs/dump.h"
#include "measure/runner.h"
#include "result/case.h"

namespace nngauge {

// Writes the cases of one run, each into a subfolder of its own.
class DumpFolder {
 public:
  // Makes the folder; a UserError if nothing can be written there.
  DumpFolder(std::filesystem::path folder, DumpFormat format, bool keeps_all);

  [[nodiscard]] bool keeps_all() const { return keeps_all_; }

  // Both set the case's `dump_dir`.
  void write(CaseResult& item, const Feed& feed, const std::vector<Tensor>& outputs,
             const std::vector<DumpedSound>& sounds);
  std::unique_ptr<SampleDump> start_samples(CaseResult& item);

 private:
  std::string name_for(const CaseResult& item);
  std::filesystem::path folder_;
  DumpFormat format_;
  bool keeps_all_;
  std::set<std::string> taken_;
};

// The option with which a backend writes its layers' outputs. It would spoil a timed run.
inline constexpr const char* layer_dump_option = "dump";
bool dumps_layers(const std::map<std::string, std::string>& options);

// Runs a case that was dumped once more, with that option, and keeps the runtime's own files.
void dump_layers(CaseResult& item, FedCase fed, const Conditions& conditions,
                 const Control& control);

}  // namespace nngauge
