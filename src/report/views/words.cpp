#include "report/views/words.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.h"

namespace nngauge::report {
namespace {

auto by_frequency(const Counts& counts) {
  std::multimap<std::int64_t, std::string, std::greater<>> sorted;
  for (const auto& [name, count] : counts) sorted.emplace(count, name);
  return sorted;
}

std::string tensors_text(const std::vector<TensorInfo>& tensors) {
  std::vector<std::string> texts;
  for (const auto& tensor : tensors) {
    const auto type =
        tensor.dtype == DType::float32 ? "" : fmt::format(" {}", name_of(tensor.dtype));
    texts.push_back(fmt::format("{}{} {}", tensor.name, type, shape_or_unknown(tensor)));
  }
  return texts.empty() ? "nothing" : join(texts, ", ");
}

}  // namespace

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string size_text(std::uint64_t bytes) {
  if (bytes < 1024) return counted(bytes, "byte");
  auto size = static_cast<double>(bytes) / 1024;
  for (const char* const unit : {" KB", " MB"}) {
    if (size < 1024) return number_text(size) + unit;
    size /= 1024;
  }
  return number_text(size) + " GB";
}

std::string signature_text(const std::vector<TensorInfo>& inputs,
                           const std::vector<TensorInfo>& outputs) {
  return tensors_text(inputs) + " → " + tensors_text(outputs);
}

Table count_table(const std::string& title, const Counts& counts) {
  Table table;
  for (const auto& [count, name] : by_frequency(counts)) {
    add_row(table, {{{title, Kind::name}, name}, {{"Count", Kind::count}, count}});
  }
  return table;
}

std::string counts_text(const Counts& counts) {
  std::vector<std::string> texts;
  for (const auto& [count, name] : by_frequency(counts))
    texts.push_back(fmt::format("{} {}", name, count));
  return join(texts, ", ");
}

std::string bars_text(const std::vector<double>& heights) {
  constexpr std::array bars{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  std::string text;
  for (const double height : heights)
    text += bars.at(
        static_cast<std::size_t>(std::lround(std::clamp(height, 0.0, 1.0) * (bars.size() - 1))));
  return text;
}

std::vector<double> largest_of_parts(const std::vector<double>& values, std::size_t count) {
  std::vector<double> largest(std::min(count, values.size()));
  for (std::size_t i = 0; i < values.size(); ++i) {
    double& part = largest[i * largest.size() / values.size()];
    part = std::max(part, values[i]);
  }
  return largest;
}

void add_fact(std::vector<Line>& lines, std::string label, std::string text) {
  if (!text.empty()) lines.push_back({std::move(label), std::move(text)});
}

Table fact_table(const std::vector<Line>& facts) {
  Table table{{{"Item"}, {"Value", Kind::prose}}};
  for (const auto& fact : facts) table.rows.push_back({{fact.label, fact.tone}, fact.text});
  return table;
}

std::vector<std::string> routine_texts(const Notes& notes) {
  std::vector<std::string> texts;
  for (const Note& note : notes) {
    if (note.code.empty()) texts.push_back(note.text);
  }
  return texts;
}

std::string notes_text(const Notes& notes) {
  std::vector<std::string> texts;
  texts.reserve(notes.size());
  for (const Note& note : notes) texts.push_back(note_text(note));
  return join(texts, " | ");
}

Section notes_section(const std::vector<std::string>& notes) {
  Section section;
  for (const auto& note : notes) add_fact(section.lines, "note", note);
  return section;
}

void SharedLines::add(std::size_t index, const Line& line) {
  if (line.text.empty()) return;
  auto& indexes = indexes_[whole_text(line)];
  if (indexes.empty()) lines_.push_back(line);
  if (indexes.empty() || indexes.back() != index) indexes.push_back(index);
}

std::vector<Line> SharedLines::lines() const {
  auto lines = lines_;
  for (auto& line : lines)
    line.label = numbered_label(noun_, indexes_.at(whole_text(line)), total_);
  return lines;
}

std::string numbered_label(const std::string& noun, const std::vector<std::size_t>& indexes,
                           std::size_t total) {
  if (indexes.size() == 1) return fmt::format("{} {}", noun, indexes.front() + 1);
  if (indexes.size() == total) return fmt::format("all {}s", noun);
  std::vector<std::string> runs;
  for (std::size_t first = 0; first < indexes.size();) {
    std::size_t last = first;
    while (last + 1 < indexes.size() && indexes[last + 1] == indexes[last] + 1) ++last;
    runs.push_back(std::to_string(indexes[first] + 1));
    if (last > first) runs.back() += fmt::format("-{}", indexes[last] + 1);
    first = last + 1;
  }
  return fmt::format("{}s {}", noun, join(runs, ", "));
}

}  // namespace nngauge::report
