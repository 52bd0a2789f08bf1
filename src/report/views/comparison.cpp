#include <fmt/core.h>

#include <algorithm>

#include "report/views/accuracy.h"
#include "report/views/task.h"
#include "report/views/views.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

std::string label(const Comparison& comparison, std::size_t place) {
  return comparison.labels.empty() ? "" : comparison.labels.at(place);
}

Table cosine_table(const Comparison& comparison) {
  Table table;
  for (const auto& matrix : comparison.cosine_matrices) {
    for (std::size_t row = 0; row < matrix.cosine.size(); ++row) {
      Record record{{{"Tensor", Kind::name}, matrix.tensor}, {{"Of"}, operand_letter(row)}};
      for (std::size_t column = 0; column < matrix.cosine[row].size(); ++column) {
        record.push_back({{operand_letter(column), Kind::cosine}, matrix.cosine[row][column]});
      }
      add_row(table, std::move(record));
    }
  }
  return table;
}

void add_sections(Document& document, const Comparison& comparison) {
  const bool several = comparison.comparisons.size() > 1;
  Section files;
  Section metrics;
  Section decisions{"Decisions"};
  Section failures{"Wrong results"};
  Section wrong_elements{"Worst elements"};
  Section right_elements{.title = "Worst elements of the tensors that pass", .detail = true};
  Section notes{"Notes"};
  add_fact(files.lines, operand_letter(0), label(comparison, 0));
  std::size_t place = 0;
  for (const auto& accuracy : comparison.comparisons) {
    const auto name = operand_letter(++place);
    const Field candidate{{"Of"}, several ? name : ""};
    add_fact(files.lines, name, label(comparison, place));
    if (accuracy.task) decisions.lines.emplace_back(task_line(*accuracy.task)).label = name;
    add_fact(notes.lines, name, samples_text(accuracy));
    for (Line& line : failure_lines(accuracy))
      failures.lines.emplace_back(std::move(line)).label = name;
    for (const auto& note : routine_texts(accuracy.notes)) add_fact(notes.lines, name, note);
    for (const auto& output : accuracy.outputs) {
      add_row(metrics.table, joined({candidate}, metric_fields(output)));
      auto& elements = output.verdict == Verdict::fail ? wrong_elements : right_elements;
      for (const auto& element : output.worst_elements) {
        add_row(elements.table, joined({candidate, {{"Output", Kind::name}, output.name}},
                                       element_fields(element)));
      }
    }
  }
  const Section cosines{"Cosine of each pair", cosine_table(comparison), {}, !several};
  append(document.sections, {files, {"", without_empty_columns(metrics.table)}});
  document.mark_conclusion();
  for (auto section : {decisions, failures, wrong_elements, right_elements, cosines, notes}) {
    section.table = without_empty_columns(std::move(section.table));
    document.sections.push_back(std::move(section));
  }
}

void add_comparison_sheets(Document& document, const Comparison& comparison) {
  Table outputs;
  Table elements;
  Table tasks;
  std::vector<Line> notes;
  add_fact(notes, operand_letter(0), label(comparison, 0));
  std::size_t place = 0;
  for (const auto& accuracy : comparison.comparisons) {
    const Field candidate{{"Candidate"}, operand_letter(++place)};
    const Field path{{"Path", Kind::name}, label(comparison, place)};
    add_fact(notes, operand_letter(place), label(comparison, place));
    if (accuracy.task) add_row(tasks, joined({candidate}, task_fields(*accuracy.task)));
    for (const auto& note : accuracy.notes) add_fact(notes, operand_letter(place), note_text(note));
    for (const auto& output : accuracy.outputs) {
      add_row(outputs, joined(joined({candidate}, output_fields(accuracy, output)), {path}));
      for (const auto& element : output.worst_elements) {
        add_row(elements, joined({candidate, {{"Output", Kind::name}, output.name}},
                                 element_fields(element)));
      }
    }
  }
  append(document.sheets, {{"Comparison", std::move(outputs), 2},
                           {"Cosines", cosine_table(comparison)},
                           {"Worst elements", std::move(elements)},
                           {"Files and notes", fact_table(notes)}});
  if (!tasks.rows.empty())
    document.sheets.push_back({"Decisions", without_empty_columns(tasks), 1});
}

}  // namespace

void add_view(Document& document, const Comparison& comparison) {
  add_sections(document, comparison);
  add_comparison_sheets(document, comparison);
}

}  // namespace nngauge::report
