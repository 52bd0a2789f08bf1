#include "report/formats/terminal_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/display.h"

namespace nngauge::report {
namespace {

constexpr std::size_t gap = 2;
constexpr std::size_t least_name_width = 20;

// One column as text.
struct Strip {
  Kind kind = Kind::word;
  std::string title;
  std::string unit;
  std::vector<std::string> texts;
  std::vector<Tone> tones;
  std::size_t width = 0;
  std::size_t least_width = 0;
};

std::string spaces(std::size_t count) { return fmt::format("{:{}}", "", count); }

std::size_t widest(const std::vector<std::string>& texts) {
  std::size_t width = 0;
  for (const auto& text : texts) width = std::max(width, width_of(text));
  return width;
}

// To the farther end of the interval, so that it never claims more than was measured.
std::string margin_text(const Cell& cell) {
  if (!cell.interval || cell.number.value_or(0) == 0) return cell.mark;
  const double reach =
      std::max(*cell.number - cell.interval->front(), cell.interval->back() - *cell.number);
  if (reach <= 0) return cell.mark;
  const double percent = std::max(0.1, 100 * reach / std::abs(*cell.number));
  return fmt::format(" ±{:.{}f}%{}", percent, percent < 9.95 ? 1 : 0, cell.mark);
}

// Lines up the decimal points, and the margins after them.
std::vector<std::string> aligned_numbers(const Table& table, std::size_t at) {
  const Kind kind = table.columns[at].kind;
  std::vector<std::string> wholes;
  std::vector<std::string> fractions;
  std::vector<std::string> margins;
  for (const auto& row : table.rows) {
    const auto text = row[at].empty() ? "-" : cell_text(row[at], kind);
    const auto point = row[at].number ? std::min(text.find('.'), text.size()) : text.size();
    wholes.push_back(text.substr(0, point));
    fractions.push_back(text.substr(point));
    margins.push_back(margin_text(row[at]));
  }
  for (auto* const parts : {&fractions, &margins}) {
    const auto width = widest(*parts);
    for (std::size_t row = 0; row < wholes.size(); ++row) {
      wholes[row] += (*parts)[row] + spaces(width - width_of((*parts)[row]));
    }
  }
  return wholes;
}

std::vector<Strip> strips_of(const Table& table, bool brief) {
  std::vector<Strip> strips;
  for (std::size_t at = 0; at < table.columns.size(); ++at) {
    const Column& column = table.columns[at];
    Strip strip{column.kind, brief && !column.brief.empty() ? column.brief : column.title,
                column.unit};
    for (const auto& row : table.rows) {
      strip.texts.push_back(cell_text(row[at], column.kind));
      strip.tones.push_back(row[at].tone);
    }
    if (is_number(column.kind)) strip.texts = aligned_numbers(table, at);
    const auto header_width = widest({strip.title, strip.unit});
    strip.width = std::max(header_width, widest(strip.texts));
    const bool yields = column.kind == Kind::name || column.kind == Kind::prose;
    strip.least_width =
        yields ? std::clamp(least_name_width, header_width, strip.width) : strip.width;
    strips.push_back(std::move(strip));
  }
  return strips;
}

// Narrows the widest of those that may yield, until all fit or none can.
bool fit(std::vector<Strip>& strips, std::size_t width) {
  std::size_t total = 0;
  for (auto& strip : strips) {
    strip.width = std::clamp(width, strip.least_width, strip.width);
    total += strip.width + gap;
  }
  for (; total > width + gap; --total) {
    Strip* chosen = nullptr;
    for (auto& strip : strips) {
      const bool wider = chosen == nullptr || strip.width > chosen->width;
      if (strip.width > strip.least_width && wider) chosen = &strip;
    }
    if (chosen == nullptr) return false;
    --chosen->width;
  }
  return true;
}

// One text a strip; a text that is too wide goes on in further lines.
std::vector<TextRow> lines_of(const std::vector<Strip>& strips, const TextRow& cells) {
  std::vector<std::vector<std::string>> pieces;
  std::size_t height = 0;
  for (std::size_t at = 0; at < strips.size(); ++at) {
    pieces.push_back(wrap(cells[at].text, strips[at].width));
    height = std::max(height, pieces.back().size());
  }
  std::vector<TextRow> lines(height);
  for (std::size_t at = 0; at < strips.size(); ++at) {
    pieces[at].resize(height);
    for (std::size_t line = 0; line < height; ++line) {
      const auto& text = pieces[at][line];
      const auto room = strips[at].width - width_of(text);
      const auto left = is_number(strips[at].kind) ? room : 0;
      append(lines[line], {{spaces(left)}, {text, cells[at].tone}, {spaces(room - left + gap)}});
    }
  }
  return lines;
}

std::vector<TextRow> header_of(const std::vector<Strip>& strips) {
  TextRow titles;
  TextRow units;
  bool any_unit = false;
  for (const auto& strip : strips) {
    titles.push_back({strip.title});
    units.push_back({strip.unit, Tone::muted});
    any_unit = any_unit || !strip.unit.empty();
  }
  auto header = lines_of(strips, titles);
  if (any_unit) append(header, lines_of(strips, units));
  return header;
}

}  // namespace

TableText lay_out(const Table& table, std::size_t width) {
  auto strips = strips_of(table, false);
  std::vector<std::string> captions;
  if (!fit(strips, width)) strips = strips_of(table, true);
  if (!fit(strips, width)) {
    strips = strips_of(table, true);
    const auto name = std::find_if(strips.begin(), strips.end(),
                                   [](const Strip& strip) { return strip.kind == Kind::name; });
    if (name != strips.end() && strips.size() > 1) {
      captions = std::move(name->texts);
      strips.erase(name);
    }
    fit(strips, width);
  }
  for (auto& strip : strips) {
    if (strip.kind == Kind::name) strip.texts = shorten(strip.texts, strip.width);
  }

  TableText text{header_of(strips)};
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    if (!captions.empty() && (row == 0 || captions[row] != captions[row - 1])) {
      for (auto& piece : wrap(captions[row], width)) text.body.push_back({{std::move(piece)}});
    }
    TextRow cells;
    for (const auto& strip : strips) cells.push_back({strip.texts[row], strip.tones[row]});
    append(text.body, lines_of(strips, cells));
  }
  return text;
}

}  // namespace nngauge::report
