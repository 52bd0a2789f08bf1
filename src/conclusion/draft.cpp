#include "conclusion/draft.h"

#include <algorithm>

namespace nngauge {

void Draft::say(Message sentence, Tone tone, Indexes cases) {
  Statement statement{std::move(sentence), std::move(cases), tone};
  if (conclusion.code.empty()) {
    conclusion = {std::move(statement)};
  } else {
    conclusion.details.push_back(std::move(statement));
  }
}

void Draft::warn(const Message& warning, const Indexes& cases) {
  // Its usual cure is to go to ARM.
  if (warning.is(Code::fp16_no_effect) && machine.architecture == "aarch64")
    return warn(Code::fp16_no_effect_on_arm, cases);
  auto known = std::find_if(warnings.begin(), warnings.end(),
                            [&](const Statement& other) { return other.text == warning.text; });
  if (known == warnings.end()) known = warnings.insert(known, {warning, {}, Tone::warning});
  for (const std::size_t index : cases) {
    if (known->cases.empty() || known->cases.back() != index) known->cases.push_back(index);
  }
}

void Draft::raise(const Notes& notes, const Indexes& cases) {
  for (const Note& note : notes) {
    if (!note.code.empty()) warn(note, cases);
  }
}

void Draft::raise(const Accuracy& accuracy, const Indexes& cases) {
  for (const Message& doubt : doubts_of(accuracy)) warn(doubt, cases);
  raise(accuracy.notes, cases);
}

}  // namespace nngauge
