#include "jobs/report.h"

#include "conclusion/stored.h"

namespace nngauge {

Result run_job(const ReportSettings& settings, const Conditions&, const Control&) {
  SideBySide all;
  for (const std::string& file : settings.files) {
    Result saved = read_result(file);
    if (settings.files.size() == 1) return saved;
    const std::size_t first = all.results.size();
    if (auto* const several = std::get_if<SideBySide>(&saved.findings)) {
      for (Result& inner : several->results) all.results.push_back(std::move(inner));
    } else {
      all.results.push_back(std::move(saved));
    }
    for (std::size_t i = first; i < all.results.size(); ++i) {
      if (!all.results[i].file) all.results[i].file = file;
    }
  }
  return {std::move(all)};
}

}  // namespace nngauge
