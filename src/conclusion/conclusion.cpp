#include "conclusion/conclusion.h"

#include "base/text.h"
#include "conclusion/draft.h"
#include "conclusion/names.h"
#include "conclusion/size_curves.h"

namespace nngauge {
namespace {

void conclude(std::monostate, Draft& draft) { draft.say(Code::nothing_found, Tone::muted); }

void say_what_ran(Draft& draft) {
  if (draft.machine.emulated) draft.say(Code::ran_emulated, Tone::muted);
  constexpr std::array by_kind{Code::ran_native, Code::ran_in_app, Code::ran_standalone};
  if (const auto kind = draft.machine.agent)
    draft.say(by_kind.at(static_cast<std::size_t>(*kind)), Tone::muted);
}

}  // namespace

void conclude(Result& result) {
  if (!result.conclusion.code.empty()) return;
  if (Run* const run = run_of(result)) name_cases(run->cases);
  if (Run* const run = std::get_if<Run>(&result.findings))
    run->size_curves = size_curves(run->cases);
  Draft draft{.machine = result.machine};
  if (result.interrupted) draft.warn(Code::interrupted);
  draft.raise(result.notes);
  std::visit([&](auto& findings) { conclude(findings, draft); }, result.findings);
  say_what_ran(draft);

  result.conclusion = std::move(draft.conclusion);
  result.warnings = std::move(draft.warnings);
  result.exit_status = draft.unproven ? ExitStatus::unproven : ExitStatus::well;
  if (draft.failed) result.exit_status = ExitStatus::failed;
  if (result.interrupted) result.exit_status = ExitStatus::interrupted;
  // A lost device interrupts its job too.
  if (!result.failures.empty()) result.exit_status = ExitStatus::failed;
}

std::vector<std::string> errors_in(const Result& result) {
  std::vector<std::string> errors = result.failures;
  for (const Result& inner : inner_results(result)) {
    for (const std::string& error : errors_in(inner))
      errors.push_back(label_of(inner) + ": " + error);
  }
  const Run* const run = run_of(result);
  const auto* const tuning = std::get_if<Tuning>(&result.findings);
  if (run == nullptr ||
      (tuning != nullptr && (tuning->best || result.exit_status == ExitStatus::well)))
    return errors;
  for (const CaseResult& item : run->cases) {
    if (item.error) add_once(errors, item.model + ": " + *item.error);
  }
  return errors;
}

}  // namespace nngauge
