#include <algorithm>

#include "base/text.h"
#include "report/views/views.h"
#include "report/views/words.h"

namespace nngauge::report {

void add_view(Document& document, const Tensors& all) {
  const std::vector<TensorSummary>& tensors = all.tensors;
  constexpr std::size_t shown = 8;
  Section section;
  for (const TensorSummary& tensor : tensors) {
    const std::string& label = tensors.size() > 1 ? tensor.name : tensor.file;
    const auto unless_zero = [](std::size_t count) { return count > 0 ? Cell(count) : Cell(); };
    add_row(section.table, {{{"Tensor", Kind::name}, label},
                            {{"Type"}, tensor.dtype},
                            {{"Shape"}, shape_or_unknown(tensor)},
                            {{"Min", Kind::error}, tensor.min},
                            {{"Max", Kind::error}, tensor.max},
                            {{"Mean", Kind::error}, tensor.mean},
                            {{"Deviation", Kind::error}, tensor.deviation},
                            {{"NaN", Kind::count}, unless_zero(tensor.nan_count)},
                            {{"Inf", Kind::count}, unless_zero(tensor.inf_count)}});
    std::vector<std::string> values;
    for (std::size_t i = 0; i < std::min(shown, tensor.values.size()); ++i) {
      values.push_back(tensor.values[i] ? number_text(*tensor.values[i], Kind::element)
                                        : "not finite");
    }
    if (tensor.offset + values.size() < tensor.count) values.emplace_back("...");
    add_fact(section.lines, tensors.size() > 1 ? label : "Values", join(values, ", "));
  }
  document.sheets.push_back({"Tensors", section.table, 1});
  section.table = without_empty_columns(std::move(section.table));
  document.sections.push_back(std::move(section));
  document.mark_conclusion();
}

}  // namespace nngauge::report
