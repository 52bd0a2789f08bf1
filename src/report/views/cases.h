// What the sections and the sheets of a run share.
#pragma once

#include "report/document.h"
#include "result/result.h"

namespace nngauge::report {

struct StageInfo {
  const char* name;
  const char* brief;
  std::optional<Spread> (*of)(const Stages&);
  const char* help;
  bool beside_latency = false;  // The main table has it even where there are warm figures.
};

template <auto member>
std::optional<Spread> stage_at(const Stages& stages) {
  return stages.*member;
}

inline constexpr std::array<StageInfo, 6> stage_infos{{
    {"LoadModel", "Load", stage_at<&Stages::load_model>,
     "Reading the model file and building the runtime's session from it.", true},
    {"InitTensors", "Init", stage_at<&Stages::init_tensors>,
     "Sizing and allocating the tensors, and setting the inputs for the first time."},
    {"RunModel", "First", stage_at<&Stages::run_model>,
     "The first inference after loading, with all that the runtime put off until then.", true},
    {"GetResult", "Result", stage_at<&Stages::get_result>,
     "Reading the outputs of that first inference."},
    {"Unload", "Unload", stage_at<&Stages::unload>, "Releasing the session and its memory."},
    {"Sum", "Sum", stage_at<&Stages::sum>, "The five stages of one round, added up."},
}};

inline constexpr std::array spread_figures{
    std::pair{"min", &Spread::min}, std::pair{"avg", &Spread::avg}, std::pair{"max", &Spread::max}};

// One figure of one stage; empty for a case without timing.
Cell stage_cell(const CaseResult& item, const StageInfo& stage, double Spread::* figure);

// A setting of a CaseLabel, stressed where its effect is not what was asked for.
Cell setting_cell(const std::string& shown);

Field number_field(std::size_t index);
Field size_field(const CaseResult& item);
Field error_field(const CaseResult& item);

// Wrong results, and what did not run.
std::vector<Section> failure_sections(const std::vector<CaseResult>& cases);

// Median, interval, percentiles and the like, as separate numbers.
// The row of limits, or the task, that its verdict rests on.
Field limits_field(const CaseResult& item);

// What --task found of each case.
Section task_section(const std::vector<CaseResult>& cases);

// What the cases made of their streams; with `only`, the section has that case alone. The fields
// are also a part of the sheet of cases.
void add_streams(Document& document, const std::vector<CaseResult>& cases,
                 std::optional<std::size_t> only = {});
Record stream_fields(const Stream& stream);

Record latency_fields(const CaseResult& item);

void add_sheets(Document& document, const Run& run);

}  // namespace nngauge::report
