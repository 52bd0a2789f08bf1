#include "report/views/mixing.h"

#include <fmt/core.h>

#include <tuple>

#include "report/views/cases.h"

namespace nngauge::report {
namespace {

Cell try_cell(Status status, bool is_chosen) {
  const std::string mark = is_chosen ? " <<" : "";
  if (status == Status::ok) return {"pass" + mark, Tone::good};
  if (status == Status::unproven) return {"unproven" + mark, Tone::warning};
  return {(status == Status::inaccurate ? "fail" : "no run") + mark, Tone::bad};
}

Record try_fields(const MixedTry& one, bool is_chosen) {
  Cell speed;
  if (one.speedup) {
    speed = one.speedup->ratio;
    speed.interval = one.speedup->ci95;
  }
  return {{{"Kept", Kind::count, "", "The layers that stay in float."}, one.kept},
          {{"Size", Kind::measure, "MB"}, static_cast<double>(one.size_bytes) / (1 << 20)},
          {{"Error", Kind::error, "rel. L2"}, one.rel_l2},
          {{"Agreement", Kind::share}, one.agreement},
          {{"Speed", Kind::measure, "× fp32", "The fp32 port's latency over this one's."}, speed},
          {{"Verdict"}, try_cell(one.status, is_chosen)}};
}

// Many tries keep the same number of layers, and the sheet has them all.
bool is_best_of_its_size(const Mixing& mixing, std::size_t index) {
  const auto rank = [&](std::size_t i) {
    const MixedTry& one = mixing.tries[i];
    return std::tuple(i != mixing.chosen, !one.speedup, one.status != Status::ok, i);
  };
  for (std::size_t i = 0; i < mixing.tries.size(); ++i) {
    if (mixing.tries[i].kept == mixing.tries[index].kept && rank(i) < rank(index)) return false;
  }
  return true;
}

Section kept_section(const Mixing& mixing, std::size_t index) {
  Section section{fmt::format("Layers that case {} keeps in float", index + 1)};
  for (const KeptLayer& layer : mixing.kept) {
    add_row(section.table,
            {{{"Node", Kind::name}, layer.name},
             {{"Type", Kind::name}, layer.op_type},
             {{"Harm", Kind::error}, layer.harm ? Cell(*layer.harm) : "NaN or Inf"}});
  }
  if (!mixing.kept.empty()) {
    section.lines.push_back(
        {"", "Harm is the outputs' relative error when that layer alone is rounded.", Tone::muted});
  }
  return section;
}

}  // namespace

Sheet add_mixing(Document& document, const Conversions& all) {
  Sheet sheet{"Tries", {}, 2};
  for (std::size_t index = 0; index < all.conversions.size(); ++index) {
    const auto& mixing = all.conversions[index].mixing;
    if (!mixing) continue;
    Table tries;
    for (std::size_t i = 0; i < mixing->tries.size(); ++i) {
      const Record fields = try_fields(mixing->tries[i], i == mixing->chosen);
      if (is_best_of_its_size(*mixing, i)) add_row(tries, fields);
      add_row(sheet.table, joined({number_field(index)}, fields));
    }
    document.sections.push_back(
        {fmt::format(
             "The search for case {}: {} in {} s", index + 1,
             mixing->tries.size() == 1 ? "1 try" : fmt::format("{} tries", mixing->tries.size()),
             number_text(mixing->seconds)),
         without_empty_columns(std::move(tries))});
    document.sections.push_back(kept_section(*mixing, index));
  }
  return sheet;
}

}  // namespace nngauge::report
