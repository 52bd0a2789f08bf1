// The conclusions of compare and diverge.
#include <algorithm>

#include "base/text.h"
#include "conclusion/draft.h"

namespace nngauge {
namespace {

void say_candidate(const Accuracy& accuracy, std::size_t index, Draft& draft) {
  const bool passes = accuracy.verdict == Verdict::pass;
  const Argument name{"name", operand_letter(index + 1)};
  const Tone tone = passes ? Tone::good : Tone::bad;
  if (accuracy.verdict == Verdict::unproven)
    return draft.say({Code::candidate_unproven, {name}}, Tone::warning, {index});
  if (const auto& task = accuracy.task; task && task->verdict == accuracy.verdict)
    return draft.say({Code::candidate_task, {name, {"passes", passes}, {"task", task->cause}}},
                     tone, {index});
  const auto failed =
      std::count_if(accuracy.outputs.begin(), accuracy.outputs.end(),
                    [](const OutputAccuracy& output) { return output.verdict == Verdict::fail; });
  draft.say({passes ? Code::candidate_passes : Code::candidate_fails,
             {name,
              {"failed", failed},
              {"count", accuracy.outputs.size()},
              {"limits", accuracy.precision}}},
            tone, {index});
}

std::string layers_text(const std::vector<LayerName>& layers) {
  constexpr std::size_t most = 6;
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < std::min(most, layers.size()); ++i)
    texts.push_back(layer_text(layers[i]));
  if (layers.size() > most) texts.push_back("… (+" + std::to_string(layers.size() - most) + ")");
  return join(texts, ", ");
}

void say_culprit(const Divergence& divergence, Draft& draft) {
  const Culprit& first = *divergence.first;
  draft.say({Code::first_wrong_layer, {{"layer", layer_text(first)}}}, Tone::bad);
  draft.say({Code::explanation, {{"text", first.reason}}}, Tone::plain);
  if (!first.fused.empty()) {
    draft.say({Code::hidden_layers,
               {{"layer", layer_text(divergence.layers[first.layer])},
                {"hidden", layers_text(first.fused)}}},
              Tone::plain);
  }
  if (first.suspect) draft.say({Code::explanation, {{"text", *first.suspect}}}, Tone::plain);
}

}  // namespace

void conclude(const Comparison& comparison, Draft& draft) {
  const std::vector<Accuracy>& all = comparison.comparisons;
  const auto count = [&](Verdict verdict) {
    return std::count_if(all.begin(), all.end(),
                         [&](const Accuracy& accuracy) { return accuracy.verdict == verdict; });
  };
  draft.failed = count(Verdict::fail) > 0;
  draft.unproven = count(Verdict::unproven) > 0;
  if (all.size() != 1) {
    const Tone unless_failed = draft.unproven ? Tone::warning : Tone::good;
    draft.say({Code::candidates_checked, {{"passed", count(Verdict::pass)}, {"count", all.size()}}},
              draft.failed ? Tone::bad : unless_failed);
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    say_candidate(all[i], i, draft);
    draft.raise(all[i], {i});
  }
}

void conclude(const Divergence& divergence, Draft& draft) {
  const bool passes = divergence.accuracy.verdict == Verdict::pass;
  draft.failed = divergence.first || divergence.accuracy.verdict == Verdict::fail;
  draft.unproven = divergence.accuracy.verdict == Verdict::unproven;
  if (divergence.first) {
    say_culprit(divergence, draft);
  } else {
    const auto found =
        std::count_if(divergence.layers.begin(), divergence.layers.end(),
                      [](const Layer& layer) { return layer.state != LayerState::unmatched; });
    draft.say({Code::no_wrong_layer, {{"found", found}, {"count", divergence.layers.size()}}},
              passes ? Tone::good : Tone::warning);
  }
  if (!divergence.by_added_error.empty()) {
    const Layer& worst = divergence.layers.at(divergence.by_added_error[0]);
    draft.say({Code::adds_most_error, {{"layer", layer_text(worst)}}}, Tone::plain);
  }
  if (divergence.step) draft.say({Code::layers_of_step, {{"step", *divergence.step}}}, Tone::plain);
  if (draft.unproven) {
    draft.say(Code::outputs_unproven, Tone::warning);
  } else {
    draft.say({passes ? Code::outputs_pass : Code::outputs_fail,
               {{"limits", divergence.accuracy.precision}}},
              passes ? Tone::plain : Tone::bad);
  }
  if (const auto& layer = divergence.first_non_finite)
    draft.say({Code::first_non_finite, {{"layer", layer_text(*layer)}}}, Tone::bad);
  draft.raise(divergence.accuracy);
  if (!divergence.beyond_fp16.empty())
    draft.warn({Code::beyond_fp16, {{"layers", layers_text(divergence.beyond_fp16)}}});
}

}  // namespace nngauge
