#include <xlsxwriter.h>

#include <algorithm>
#include <map>
#include <memory>

#include "base/error.h"
#include "os/files.h"
#include "report/display.h"
#include "report/formats/formats.h"

namespace nngauge::report {
namespace {

// A cell holds 32,767 UTF-16 units. No character takes fewer bytes than units.
constexpr std::size_t max_text_bytes = 32'000;

void check(lxw_error error) {
  if (error != LXW_NO_ERROR) fail("The Excel report could not be made: {}", lxw_strerror(error));
}

std::string cell_string(std::string_view text) {
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool starts_character = (static_cast<unsigned char>(text[at]) & 0xc0U) != 0x80U;
    if (out.size() >= max_text_bytes && starts_character) return out + "…";
    // Excel reads _x0041_ as "A" unless the underscore is written that way too.
    const auto rest = text.substr(at, 7);
    const bool like_a_code = rest.size() == 7 && rest.starts_with("_x") && rest.ends_with('_');
    out += like_a_code ? "_x005F_" : rest.substr(0, 1);
  }
  return out;
}

const char* number_format(Kind kind) {
  switch (kind) {
    case Kind::count: return "0";
    case Kind::measure: return "[<0.1]0.00000;0.000";
    case Kind::error: return "0.00E+00";
    case Kind::cosine: return "0.000000";
    case Kind::share: return "0.0%";
    default: return "General";
  }
}

// The workbook owns its formats; this makes each of them once.
class Styles {
 public:
  explicit Styles(lxw_workbook* workbook)
      : workbook_(workbook), header_(workbook_add_format(workbook)) {
    format_set_bold(header_);
    format_set_text_wrap(header_);
    format_set_align(header_, LXW_ALIGN_VERTICAL_TOP);
    format_set_font_color(header_, LXW_COLOR_WHITE);
    format_set_bg_color(header_, 0x1F3864);
  }

  [[nodiscard]] lxw_format* header() const { return header_; }

  lxw_format* cell(Kind kind, Tone tone) {
    // Font and fill, in the order of Tone: Excel's own Good, Neutral and Bad.
    constexpr std::array<std::array<lxw_color_t, 2>, 5> colours{
        {{}, {0x595959, 0}, {0x006100, 0xC6EFCE}, {0x7F4F00, 0xFFEB9C}, {0x9C0006, 0xFFC7CE}}};
    auto*& format = cells_[{kind, tone}];
    if (format != nullptr) return format;
    format = workbook_add_format(workbook_);
    format_set_num_format(format, number_format(kind));
    const auto [font, fill] = colours.at(static_cast<std::size_t>(tone));
    if (font != 0) format_set_font_color(format, font);
    if (fill != 0) format_set_bg_color(format, fill);
    return format;
  }

 private:
  lxw_workbook* workbook_;
  lxw_format* header_;
  std::map<std::pair<Kind, Tone>, lxw_format*> cells_;
};

void write_column(lxw_worksheet* page, const Table& table, lxw_col_t at, Styles& styles) {
  const Column& column = table.columns[at];
  const auto title = heading(column);
  check(worksheet_write_string(page, 0, at, cell_string(title).c_str(), styles.header()));
  // A title may take two lines, and shares them with the filter's button.
  std::size_t width = 0;
  for (const auto& line : wrap(title, std::max<std::size_t>(12, width_of(title) * 2 / 3))) {
    width = std::max(width, width_of(title.find(' ') == std::string::npos ? title : line) + 3);
  }
  lxw_row_t row = 0;
  for (const auto& cells : table.rows) {
    const Cell& cell = cells[at];
    ++row;
    if (cell.empty()) continue;
    auto* const format = styles.cell(column.kind, cell.tone);
    check(cell.number
              ? worksheet_write_number(page, row, at, *cell.number, format)
              : worksheet_write_string(page, row, at, cell_string(cell.text).c_str(), format));
    width = std::max(width, cell.number ? 9 : width_of(cell.text));
  }
  const auto shown = std::min<std::size_t>(width + 2, column.kind == Kind::name ? 64 : 48);
  check(worksheet_set_column(page, at, at, static_cast<double>(shown), nullptr));
}

// The library has no error bars of a given length for each point. So the interval's ends are bars
// too, and the three lie over each other, the longest behind.
void add_chart(lxw_workbook* workbook, lxw_worksheet* page, const Sheet& sheet) {
  const BarChart& bars = *sheet.chart;
  const auto rows = static_cast<lxw_row_t>(sheet.table.rows.size());
  auto* const chart = workbook_add_chart(workbook, LXW_CHART_BAR);
  const auto add_series = [&](std::size_t column, lxw_color_t colour) {
    const auto label = static_cast<lxw_col_t>(bars.label);
    const auto value = static_cast<lxw_col_t>(column);
    auto* const series = chart_add_series(chart, nullptr, nullptr);
    chart_series_set_categories(series, sheet.name.c_str(), 1, label, rows, label);
    chart_series_set_values(series, sheet.name.c_str(), 1, value, rows, value);
    chart_series_set_name_range(series, sheet.name.c_str(), 0, value);
    lxw_chart_fill fill{.color = colour};
    chart_series_set_fill(series, &fill);
  };
  if (bars.interval) add_series(bars.interval->back(), 0xF4B183);
  add_series(bars.value, bars.interval ? 0xC55A11 : 0x2F5597);
  if (bars.interval) add_series(bars.interval->front(), 0x2F5597);

  chart_set_series_overlap(chart, 100);
  chart_set_series_gap(chart, 60);
  chart_title_set_name(chart, bars.title.c_str());
  chart_legend_set_position(chart, bars.interval ? LXW_CHART_LEGEND_BOTTOM : LXW_CHART_LEGEND_NONE);
  chart_axis_set_reverse(chart->y_axis);
  chart_axis_set_min(chart->x_axis, 0);
  chart_axis_set_num_format(chart->x_axis, "General");
  lxw_chart_options options{.x_scale = 2, .y_scale = std::min(0.6 + 0.1 * rows, 8.0)};
  const auto beside = static_cast<lxw_col_t>(sheet.table.columns.size() + 1);
  check(worksheet_insert_chart_opt(page, 1, beside, chart, &options));
}

void add_sheet(lxw_workbook* workbook, const Sheet& sheet, Styles& styles) {
  const Table& table = sheet.table;
  if (table.columns.size() >= LXW_COL_MAX) check(LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE);
  check(workbook_validate_sheet_name(workbook, sheet.name.c_str()));
  auto* const page = workbook_add_worksheet(workbook, sheet.name.c_str());
  const auto columns = static_cast<lxw_col_t>(table.columns.size());
  for (lxw_col_t at = 0; at < columns; ++at) write_column(page, table, at, styles);
  check(worksheet_set_row(page, 0, 32, nullptr));
  check(worksheet_autofilter(page, 0, 0, static_cast<lxw_row_t>(table.rows.size()), columns - 1));
  worksheet_freeze_panes(page, 1, sheet.key_columns);
  if (sheet.chart && !table.rows.empty()) add_chart(workbook, page, sheet);
}

}  // namespace

std::string xlsx_report(const Document& document) {
  const os::TempDir folder;
  std::string temporary = folder.path().string();
  const auto file = folder.path() / "report.xlsx";
  lxw_workbook_options options{.tmpdir = temporary.data()};
  std::unique_ptr<lxw_workbook, decltype(&lxw_workbook_free)> workbook(
      workbook_new_opt(file.c_str(), &options), lxw_workbook_free);
  if (!workbook) check(LXW_ERROR_MEMORY_MALLOC_FAILED);

  Styles styles(workbook.get());
  for (const auto& sheet : document.sheets) add_sheet(workbook.get(), sheet, styles);
  check(workbook_close(workbook.release()));
  return std::string(os::map_file(file).text());
}

}  // namespace nngauge::report
