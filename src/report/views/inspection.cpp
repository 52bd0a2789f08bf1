#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "report/views/views.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

std::string quantisation_text(const TensorInfo& tensor) {
  if (!tensor.quantisation || tensor.quantisation->scales.empty()) return "";
  const auto& [scales, zero_points, axis] = *tensor.quantisation;
  if (scales.size() > 1) return fmt::format("{} scales along axis {}", scales.size(), axis);
  return fmt::format("scale {}, zero point {}", scales.front(),
                     zero_points.empty() ? 0 : zero_points.front());
}

// "[batch,3,height,width]"
std::string names_text(const TensorInfo& input, const ModelInfo& info) {
  const auto found = info.size_names.find(input.name);
  if (found == info.size_names.end() || found->second.size() != input.shape.size()) return "";
  std::vector<std::string> names = found->second;
  for (std::size_t axis = 0; axis < names.size(); ++axis) {
    if (names[axis].empty()) names[axis] = std::to_string(input.shape[axis]);
  }
  return "[" + join(names, ",") + "]";
}

Table tensor_table(const ModelInfo& info) {
  const auto fields = [&](std::string_view role, const TensorInfo& tensor) {
    return Record{{{"Tensor"}, std::string(role)},
                  {{"Name", Kind::prose}, tensor.name},  // Whole, since --input takes it.
                  {{"Type"}, tensor.dtype},
                  {{"Shape"}, shape_or_unknown(tensor)},
                  {{"Layout"}, tensor.layout == Layout::unknown ? Cell() : Cell(tensor.layout)},
                  {{"Quantisation", Kind::prose}, quantisation_text(tensor)},
                  {{"Named sizes", Kind::prose}, role == "input" ? names_text(tensor, info) : ""}};
  };
  Table table = empty_table(fields("", {}));
  for (const auto& tensor : info.inputs) add_row(table, fields("input", tensor));
  for (const auto& tensor : info.outputs) add_row(table, fields("output", tensor));
  return table;
}

std::vector<Line> model_facts(const Inspection& inspection) {
  std::vector<Line> facts;
  add_fact(facts, "Format", inspection.format);
  add_fact(facts, "Backend", inspection.backend);
  if (inspection.size_bytes > 0) {
    add_fact(facts, "Size", size_text(inspection.size_bytes));
    if (inspection.weights) add_fact(facts, "Weights", std::string(name_of(*inspection.weights)));
  }
  add_fact(facts, "With", join(inspection.info.companion_files, ", "));
  add_fact(facts, "SHA-256", inspection.sha256);
  return facts;
}

bool has_dynamic_input(const ModelInfo& info) {
  return !std::all_of(info.inputs.begin(), info.inputs.end(), is_static);
}

}  // namespace

void add_view(Document& document, const Inspection& inspection) {
  const ModelInfo& info = inspection.info;
  const auto facts = model_facts(inspection);
  const auto tensors = tensor_table(info);
  const auto operators = count_table("Operator", info.operators);

  std::vector<Line> hints;
  if (has_dynamic_input(info)) {
    hints.push_back(
        {"", "A size of -1 or an unknown shape is settled at run time: see --shape and --dim.",
         Tone::muted});
  }
  document.sections.push_back({inspection.model, {}, facts});
  document.mark_conclusion();
  append(document.sections,
         {{"", without_empty_columns(tensors), hints}, {"", operators}, notes_section(info.notes)});

  std::vector<Line> model{{"Path", inspection.model}};
  append(model, facts);
  append(model, notes_section(info.notes).lines);
  append(document.sheets,
         {{"Tensors", tensors}, {"Operators", operators}, {"Model", fact_table(model)}});
  if (inspection.om) add_view(document, *inspection.om);
}

}  // namespace nngauge::report
