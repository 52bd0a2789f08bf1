// One function for each type of findings. Each adds its sections and its sheets, and says with
// Document::mark_conclusion where the conclusion belongs among them.
#pragma once

#include "report/document.h"
#include "result/result.h"

namespace nngauge::report {

// The findings, the conclusion and the warnings, and the context.
Document view_of(const Result& result);

inline void add_view(Document&, std::monostate) {}
void add_view(Document& document, const Run& run);
void add_view(Document& document, const Conversions& all);
void add_view(Document& document, const Tuning& tuning);
void add_view(Document& document, const Gate& gate);
void add_view(Document& document, const Inspection& inspection);
void add_view(Document& document, const Doctor& doctor);
void add_view(Document& document, const Comparison& comparison);
void add_view(Document& document, const Divergence& divergence);
void add_view(Document& document, const Profiles& all);
void add_view(Document& document, const Tensors& all);
void add_view(Document& document, const SideBySide& several);

// Parts of those.
void add_sustained(Document& document, const Run& run);
void add_size_curves(Document& document, const Run& run);
void add_view(Document& document, const OmModel& om);

// Its product's name, or else its CPU's.
std::string machine_text(const os::Machine& machine);

// The conclusion with its details; and the warnings, each labelled with whom it is about.
std::vector<Line> conclusion_lines(const Result& result);
std::vector<Line> warning_lines(const Result& result);

// What every Result has: notes, the machine, and the definitions of the columns so far.
void add_context(Document& document, const Result& result);

}  // namespace nngauge::report
