#include <fmt/core.h>

#include "base/text.h"
#include "report/views/accuracy.h"
#include "report/views/cases.h"
#include "report/views/mixing.h"
#include "report/views/views.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

Cell outcome_of(const CaseResult& item, const Conversion& conversion) {
  if (item.status == Status::ok) return {"right", Tone::good};
  if (item.status == Status::inaccurate) return {"WRONG", Tone::bad};
  if (item.status == Status::unproven)
    return {item.error ? "not checked" : "unproven", Tone::warning};
  const bool written = !conversion.files.empty();
  if (item.status == Status::error) return {written ? "DOES NOT RUN" : "FAILED", Tone::bad};
  return {written ? "not checked" : "unavailable", Tone::warning};
}

void add_ends(SharedLines& changes, std::size_t index, const char* side,
              const std::vector<EndChange>& ends) {
  for (const EndChange& end : ends) {
    std::vector<std::string> steps = end.steps;
    if (end.name != end.source) steps.insert(steps.begin(), fmt::format("named '{}'", end.name));
    if (!steps.empty())
      changes.add(index, fmt::format("{} '{}': {}", side, end.source, join(steps, "; ")));
  }
}

// "float32 [1,3,8,8], constant int64 [4]"
std::string node_tensors_text(const std::vector<NodeTensor>& tensors) {
  std::vector<std::string> texts;
  texts.reserve(tensors.size());
  for (const NodeTensor& tensor : tensors) {
    texts.push_back(fmt::format("{}{} {}", tensor.constant ? "constant " : "", tensor.dtype,
                                shape_text(tensor.shape)));
  }
  return join(texts, ", ");
}

std::string node_text(const BlamedNode& node) {
  std::vector<std::string> attributes;
  attributes.reserve(node.attributes.size());
  for (const auto& [name, value] : node.attributes)
    attributes.push_back(fmt::format("{}={}", name, value));
  return fmt::format("{} '{}'{}{}: {} → {}", node.op_type, node.name,
                     attributes.empty() ? "" : " with ", join(attributes, ", "),
                     node_tensors_text(node.inputs), node_tensors_text(node.outputs));
}

// "'a', 'b', 'c' and 9 more"
std::string some_names(std::vector<std::string> names) {
  const std::size_t count = names.size();
  names.resize(std::min<std::size_t>(count, 3));
  return fmt::format("'{}'{}", join(names, "', '"),
                     count > names.size() ? fmt::format(" and {} more", count - names.size()) : "");
}

Line part_line(const FailingPart& part) {
  Line line{"", node_text(part.nodes.back()), Tone::bad};
  for (std::size_t i = 0; i + 1 < part.nodes.size(); ++i)
    line.more.push_back("Only together with " + node_text(part.nodes[i]));
  if (!part.alike.empty()) line.more.push_back("The same holds for " + some_names(part.alike));
  line.more.push_back("By itself: " + part.error);
  line.more.push_back(fmt::format("Reproducer, with {}: {}",
                                  part.real_weights ? "your REAL weights" : "none of your weights",
                                  part.reproducer));
  if (part.inputs) {
    line.more.push_back(fmt::format(
        "Its input, {}: {}", part.real_inputs ? "computed from yours" : "made up", *part.inputs));
  }
  return line;
}

Line rewrite_line(const Rewrite& rewrite) {
  Line line{"", fmt::format("{}: {}", rewrite.name, rewrite.text)};
  if (!rewrite.nodes.empty()) line.more.push_back("At " + some_names(rewrite.nodes));
  if (rewrite.condition) line.more.push_back("It holds only if " + *rewrite.condition);
  return line;
}

}  // namespace

void add_view(Document& document, const Conversions& all) {
  Table table;
  SharedLines culprits("case", all.cases.size());
  SharedLines blamed = culprits;
  SharedLines rewrites = culprits;
  SharedLines changes = culprits;
  for (std::size_t index = 0; index < all.cases.size(); ++index) {
    const CaseResult& item = all.cases[index];
    const Conversion& conversion = all.conversions[index];
    add_row(table, {number_field(index),
                    {{"Model", Kind::name}, item.model},
                    {{"Weights"}, conversion.variant},
                    size_field(item),
                    error_field(item),
                    {{"Outcome"}, outcome_of(item, conversion)},
                    limits_field(item)});
    if (const auto& first = conversion.first) {
      culprits.add(index, Line{"", layer_text(*first) + ".", Tone::bad, {first->reason}});
    }
    if (conversion.refusal) {
      for (const FailingPart& part : conversion.refusal->parts) blamed.add(index, part_line(part));
    }
    for (const Rewrite& rewrite : conversion.rewrites) rewrites.add(index, rewrite_line(rewrite));
    for (const std::string& step : routine_texts(conversion.steps)) changes.add(index, step);
    add_ends(changes, index, "input", conversion.inputs);
    add_ends(changes, index, "output", conversion.outputs);
  }
  document.sections.push_back({"", table});
  document.mark_conclusion();
  document.sections.push_back({"First wrong layer", {}, culprits.lines()});
  document.sections.push_back(task_section(all.cases));
  append(document.sections, failure_sections(all.cases));
  const Sheet tries = add_mixing(document, all);
  document.sections.push_back({"Nodes to blame", {}, blamed.lines()});
  document.sections.push_back({"Rewrites", {}, rewrites.lines()});
  document.sections.push_back({"What changed", {}, changes.lines()});
  document.sheets.push_back({"Conversions", table, 2});
  if (!tries.table.rows.empty()) document.sheets.push_back(tries);
  add_sheets(document, all);
  add_streams(document, all.cases);
}

}  // namespace nngauge::report
