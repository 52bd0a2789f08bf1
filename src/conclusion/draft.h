// What is to be said of one job, while it is worked out.
#pragma once

#include "base/codes.h"
#include "result/result.h"

namespace nngauge {

using Indexes = std::vector<std::size_t>;

struct Draft {
  // The first sentence is the conclusion, and later ones are its details.
  void say(Message sentence, Tone tone, Indexes cases = {});
  // A warning that is there already gains these cases.
  void warn(const Message& warning, const Indexes& cases = {});
  // Each note that has a code becomes a warning.
  void raise(const Notes& notes, const Indexes& cases = {});

  // So does each cause for which the check is unproven.
  void raise(const Accuracy& accuracy, const Indexes& cases = {});

  os::Machine machine;  // That ran the models.
  Conclusion conclusion;
  std::vector<Statement> warnings;
  bool failed = false;
  bool unproven = false;
};

// One for each type of findings.
void conclude(const Run& run, Draft& draft);
void conclude(const Conversions& all, Draft& draft);
void conclude(Tuning& tuning, Draft& draft);
void conclude(Gate& gate, Draft& draft);
void conclude(const Inspection& inspection, Draft& draft);
void conclude(const Doctor& doctor, Draft& draft);
void conclude(const Comparison& comparison, Draft& draft);
void conclude(const Divergence& divergence, Draft& draft);
void conclude(const Profiles& all, Draft& draft);
void conclude(const Tensors& all, Draft& draft);
void conclude(SideBySide& several, Draft& draft);

}  // namespace nngauge
