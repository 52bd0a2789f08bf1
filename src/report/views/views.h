// One function for each part of a Result. Each adds its sections and its sheets.
#pragma once

#include "report/document.h"
#include "result/result.h"

namespace nngauge::report {

void add_view(Document& document, const Run& run);
void add_heat(Document& document, const Run& run);
void add_view(Document& document, const Run& run, const Porting& porting);
void add_view(Document& document, const Run& run, const Tuning& tuning);
void add_view(Document& document, const Run& run, const Gate& gate);
void add_view(Document& document, const Inspection& inspection);
void add_view(Document& document, const OmModel& om);
void add_view(Document& document, const Doctor& doctor);
void add_view(Document& document, const Comparison& comparison);
void add_view(Document& document, const Divergence& divergence);
void add_view(Document& document, const std::vector<Profile>& profiles);
void add_view(Document& document, const std::vector<TensorSummary>& tensors);
void add_view(Document& document, const std::vector<Result>& results);

// Its product's name, or else its CPU's.
std::string machine_text(const os::Machine& machine);

// What every Result has: notes, the machine, and the definitions of the columns so far.
void add_context(Document& document, const Result& result);

}  // namespace nngauge::report
