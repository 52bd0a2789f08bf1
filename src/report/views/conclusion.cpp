// Sets the conclusion and the warnings into the view of the findings.
#include "base/text.h"
#include "report/views/views.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

// Empty for a warning about the whole job.
std::string whom(const Statement& warning, const Result& result) {
  if (warning.cases.empty()) return "";
  if (const Run* const run = run_of(result))
    return numbered_label("case", warning.cases, run->cases.size());
  if (const auto* const all = std::get_if<Profiles>(&result.findings))
    return numbered_label("model", warning.cases, all->profiles.size());
  if (!std::holds_alternative<Comparison>(result.findings)) return "";
  std::vector<std::string> letters;
  letters.reserve(warning.cases.size());
  for (const std::size_t index : warning.cases) letters.push_back(operand_letter(index + 1));
  return join(letters, ", ");
}

std::string cell_of(const std::vector<Line>& lines, std::string_view separator) {
  std::vector<std::string> texts;
  texts.reserve(lines.size());
  for (const Line& line : lines)
    texts.push_back(line.label.empty() ? line.text : line.label + ": " + line.text);
  return join(texts, separator);
}

// The first sheet is all that a CSV file has.
void add_columns(Table& table, const Result& result) {
  const std::size_t width = table.columns.size();
  table.columns.push_back(
      {"Conclusion", Kind::prose, "", "Of the whole job; it stands in the first row."});
  table.columns.push_back(
      {"Warnings", Kind::prose, "", "What could change that conclusion; in the first row too."});
  if (table.rows.empty()) table.rows.emplace_back(width);
  append(table.rows.front(), {cell_of(conclusion_lines(result), " "),
                              {cell_of(warning_lines(result), " | "), Tone::warning}});
  for (auto& row : table.rows) row.resize(width + 2);
}

}  // namespace

std::vector<Line> conclusion_lines(const Result& result) {
  std::vector<Line> lines{{"", result.conclusion.text, result.conclusion.tone}};
  for (const Statement& detail : result.conclusion.details)
    lines.push_back({"", detail.text, detail.tone});
  return lines;
}

std::vector<Line> warning_lines(const Result& result) {
  std::vector<Line> lines;
  lines.reserve(result.warnings.size());
  for (const Statement& warning : result.warnings)
    lines.push_back({whom(warning, result), warning.text, Tone::warning});
  return lines;
}

Document view_of(const Result& result) {
  Document document;
  std::visit([&](const auto& findings) { add_view(document, findings); }, result.findings);

  Section conclusion{.lines = conclusion_lines(result)};
  const std::string machine = machine_text(result.machine);
  if (result.on || (run_of(result) != nullptr && !machine.empty())) {
    conclusion.lines.push_back({"",
                                (result.machine.emulated ? "Checked on " : "Measured on ") +
                                    (result.on ? *result.on + ": " : "") + machine + ".",
                                Tone::muted});
  }
  Section warnings{"Warnings", {}, warning_lines(result)};
  for (Line& line : warnings.lines) {
    if (line.label.empty()) line.label = "the job";
  }
  const auto at = document.sections.begin() + static_cast<std::ptrdiff_t>(document.conclusion_at);
  document.sections.insert(at, {std::move(conclusion), std::move(warnings)});

  std::erase_if(document.sheets, [](const Sheet& sheet) { return sheet.table.columns.empty(); });
  if (!document.sheets.empty()) add_columns(document.sheets.front().table, result);
  add_context(document, result);
  return document;
}

}  // namespace nngauge::report
