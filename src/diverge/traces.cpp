#include "diverge/traces.h"

#include "accuracy/align.h"
#include "diverge/blame.h"

namespace nngauge {
namespace {

Trace as_trace(const std::vector<Tensor>& outputs) {
  Trace trace;
  for (const Tensor& output : outputs) trace.push_back({output.info.name, "Output", output});
  return trace;
}

// Where names and shapes leave outputs open, their values settle it, as they do for every layer.
NameMap output_map(const Traced& reference, const Traced& own, const Judging& judging,
                   Notes& notes) {
  NameMap map = judging.map;
  try {
    pair_tensors(infos_of(own.outputs), infos_of(reference.outputs), map, "output");
  } catch (const UserError&) {
    if (!map.empty()) throw;
    const Counterparts found = match_by_value(as_trace(reference.outputs), as_trace(own.outputs),
                                              Counterparts(reference.outputs.size()), 0);
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (!found[i]) continue;
      map.emplace_back(own.outputs[found[i]->index].info.name, reference.outputs[i].info.name);
    }
    notes.emplace_back(
        "names and shapes do not tell the outputs apart, so their values did; --map states it");
  }
  return map;
}

// Appends the model's outputs to its trace, as the counterparts of the reference's.
void settle_outputs(const Traced& reference, Traced& own, const NameMap& map,
                    Counterparts& counterparts) {
  const Pairing pairing = pair_tensors(infos_of(own.exposed_outputs),
                                       infos_of(reference.exposed_outputs), map, "output");
  for (const TensorPair pair : pairing.pairs) {
    const Tensor& wanted = reference.exposed_outputs[pair.reference];
    const Tensor& output = own.exposed_outputs[pair.own];
    const auto aligned = align(wanted, output);
    for (std::size_t i = 0; i < reference.trace.size(); ++i) {
      const TracedTensor& layer = reference.trace[i];
      if (!layer.is_output || layer.tensor.info.name != wanted.info.name) continue;
      counterparts[i] = {own.trace.size(), MatchedBy::name, aligned ? aligned->output : output};
    }
    own.trace.push_back({output.info.name, "Output", output});
  }
}

}  // namespace

bool exposing_changes_outputs(const Traced& traced, Judging judging) {
  judging.map.clear();
  judging.only.clear();
  judging.plots = judging.suspects = false;
  judging.row = std::min(judging.row, LimitRow::fp16);
  return judge(traced.outputs, traced.exposed_outputs, judging).verdict == Verdict::fail;
}

Divergence compare_traces(const Traced& reference, Traced own, bool same_file, bool sources_known,
                          Judging judging, Notes& notes, const Control& control) {
  judging.map = output_map(reference, own, judging, notes);
  Counterparts counterparts =
      same_file ? match_by_name(reference.trace, own.trace) : Counterparts(reference.trace.size());
  settle_outputs(reference, own, judging.map, counterparts);
  if (sources_known) {
    counterparts = match_by_value(reference.trace, own.trace, std::move(counterparts),
                                  limits_for(judging.row, judging.limits).rel_l2, control);
  }
  Divergence divergence =
      blame(reference.trace, own.trace, counterparts, judging, sources_known, control);
  divergence.accuracy = judge(reference.outputs, own.outputs, judging);
  return divergence;
}

}  // namespace nngauge
