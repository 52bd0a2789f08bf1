// What the sections and the sheets of a run share.
#pragma once

#include "report/document.h"
#include "result/result.h"

namespace nngauge::report {

struct StageInfo {
  const char* name;
  const char* brief;
  Spread Stages::* member;
  const char* help;
};

inline constexpr std::array<StageInfo, 6> stage_infos{{
    {"LoadModel", "Load", &Stages::load_model,
     "Reading the model file and building the runtime's session from it."},
    {"InitTensors", "Init", &Stages::init_tensors,
     "Sizing and allocating the tensors, and setting the inputs for the first time."},
    {"RunModel", "First", &Stages::run_model,
     "The first inference after loading, with all that the runtime put off until then."},
    {"GetResult", "Result", &Stages::get_result, "Reading the outputs of that first inference."},
    {"Unload", "Unload", &Stages::unload, "Releasing the session and its memory."},
    {"Sum", "Sum", &Stages::sum, "The five stages of one round, added up."},
}};

inline constexpr std::array spread_figures{
    std::pair{"min", &Spread::min}, std::pair{"avg", &Spread::avg}, std::pair{"max", &Spread::max}};

// One figure of one stage; empty for a case without timing.
Cell stage_cell(const Case& item, const StageInfo& stage, double Spread::* figure);

// The request, as "npu"; or with an effect that differs, "npu→cpu"; or an unknown one, "npu?".
Cell setting_cell(const Case& item, const std::string& key, const std::string& request);

// "[1,3,224,224];[1]"
std::string shapes_text(const std::vector<TensorInfo>& tensors);

// The case's own and those of its accuracy check.
std::vector<std::string> notes_of(const Case& item);

// What tells the cases of one run apart.
struct CaseNames {
  std::vector<std::string> models;  // One a case.
  bool devices = false;             // Whether that setting needs showing.
  bool threads = false;
  bool precisions = false;
  bool shapes = false;
};
CaseNames names_of(const std::vector<Case>& cases);

// "slim-320.mnn (mnn, 2 threads)"
std::string case_name(const std::vector<Case>& cases, const CaseNames& names, std::size_t index);

// The same for a pair of a gate.
std::string pair_name(const std::vector<Case>& cases, const GatePair& pair);

Field number_field(std::size_t index);
Field size_field(const Case& item);
Field error_field(const Case& item);

// Wrong results, and what did not run.
std::vector<Section> failure_sections(const std::vector<Case>& cases);
// For a view that leaves the other notes to the sheets.
Section warnings_section(const std::vector<Case>& cases);

// Median, interval, percentiles and the like, as separate numbers.
Record latency_fields(const Case& item);

// Which right case is fastest, or why that cannot be said.
std::vector<Line> conclusion(const Run& run, const CaseNames& names);

void add_sheets(Document& document, const Run& run, const CaseNames& names);

}  // namespace nngauge::report
