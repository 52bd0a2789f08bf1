#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "report/views/accuracy.h"
#include "report/views/views.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

Cell state_cell(const Divergence& divergence, std::size_t index) {
  if (divergence.first && divergence.first->layer == index) return {"<< FIRST", Tone::bad};
  switch (const LayerState state = divergence.layers[index].state) {
    case LayerState::jumps: return {state, Tone::bad};
    case LayerState::inherits: return {state, Tone::warning};
    case LayerState::unmatched: return {"not seen", Tone::muted};
    default: return state;
  }
}

Record layer_fields(const Divergence& divergence, std::size_t index) {
  const Layer& layer = divergence.layers[index];
  return {{{"#", Kind::count}, index + 1},
          {{"Tensor", Kind::name}, layer.tensor},
          {{"Type", Kind::name}, layer.type},
          {{"Shape"}, shape_text(layer.shape)},
          {{"In the model", Kind::name, "", "The model's tensor that stands for it."},
           layer.counterpart ? layer.counterpart->tensor : ""},
          {{"Error", Kind::error, "rel. L2", "The error's L2 norm over the reference's."},
           layer.rel_l2},
          {{"Inherited", Kind::error, "rel. L2", "The largest error among its inputs."},
           layer.inherited},
          {{"State"}, state_cell(divergence, index)}};
}

Field added_field(const Layer& layer) {
  return {{"Added", Kind::error, "rel. L2", "The part of its error that it did not inherit."},
          layer.added};
}

Section added_section(const Divergence& divergence) {
  constexpr std::size_t most = 10;
  Section section{"Layers that add the most error"};
  for (const std::size_t index : divergence.by_added_error) {
    if (section.table.rows.size() == most) break;
    const Layer& layer = divergence.layers.at(index);
    add_row(section.table, {{{"#", Kind::count}, index + 1},
                            {{"Tensor", Kind::name}, layer.tensor},
                            {{"Type", Kind::name}, layer.type},
                            added_field(layer)});
  }
  return section;
}

Record more_fields(const Layer& layer) {
  const auto& channel = layer.worst_channel;
  return {
      {{"Operator", Kind::name}, layer.operator_name},
      {{"Matched by"}, layer.matched_by},
      added_field(layer),
      {{"Cosine", Kind::cosine}, layer.cosine},
      {{"Max abs", Kind::error}, layer.max_abs},
      {{"Worst channel", Kind::count}, channel ? Cell(channel->index) : Cell()},
      {{"Channel error", Kind::error, "rel. L2"}, channel ? Cell(channel->rel_l2) : Cell()},
      {{"NaN and Inf", Kind::count}, layer.non_finite},
      {{"Largest value", Kind::error, "", "The reference's largest magnitude."}, layer.largest}};
}

}  // namespace

void add_view(Document& document, const Divergence& divergence) {
  Table brief;
  Table whole;
  for (std::size_t i = 0; i < divergence.layers.size(); ++i) {
    add_row(brief, layer_fields(divergence, i));
    add_row(whole, joined(layer_fields(divergence, i), more_fields(divergence.layers[i])));
  }
  std::vector<Line> files;
  add_fact(files, "Reference", divergence.reference);
  add_fact(files, "Model", fmt::format("{} ({})", divergence.model, divergence.backend));
  const Line legend{"",
                    "jumps: the error is this layer's own. inherits: its inputs were as wrong. "
                    "recovers: it differs, but what reads it agrees again. not seen: fused, or too "
                    "wrong to recognise.",
                    Tone::muted};
  const Section failures{"Wrong outputs", {}, failure_lines(divergence.accuracy)};
  Table outputs;
  for (const auto& output : divergence.accuracy.outputs) {
    add_row(outputs, output_fields(divergence.accuracy, output));
  }
  Section steps = notes_section(routine_texts(divergence.accuracy.notes));
  steps.title = "Outputs";
  steps.detail = true;
  append(document.sections, {{"", {}, files}, {"", brief, {legend}}});
  document.mark_conclusion();
  append(document.sections, {added_section(divergence), failures, steps});
  append(document.sheets, {{"Layers", whole, 2}, {"Outputs", outputs, 1}});
}

}  // namespace nngauge::report
