// Lets a job without workers outlive its process. The job is run again from its start: finished
// rounds come from the journal, and the step that was fatal fails instead of running.
#pragma once

#include <filesystem>
#include <map>

#include "measure/plan.h"
#include "os/descriptor.h"

namespace nngauge {

class Journal {
 public:
  // Makes the folder, or takes up the one that an earlier process left.
  explicit Journal(std::filesystem::path folder);

  // True if processes keep dying outside any step, so that trying again would not help.
  [[nodiscard]] bool is_hopeless() const { return hopeless_; }

  // Marks a step as the suspect while it lives. If that step was fatal before, a UserError.
  class Entry {
   public:
    Entry(Journal& journal, const std::string& step);
    ~Entry();
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;

   private:
    Journal& journal_;
  };

  std::vector<Measurement> recall_or(const Plan& round,
                                     const std::function<std::vector<Measurement>()>& measure);
  // How long the rounds that were recalled had taken.
  [[nodiscard]] std::int64_t recalled_ns() const { return recalled_ns_; }

  // The warnings of models that were unloaded outside a round, for the job's Result.
  Notes notes;

 private:
  void mark(std::string_view hash) const;

  std::filesystem::path folder_;
  os::Descriptor suspect_;
  bool hopeless_ = false;
  std::map<std::string, int> plays_;  // A job may play the same round twice.
  std::int64_t recalled_ns_ = 0;
};

}  // namespace nngauge
