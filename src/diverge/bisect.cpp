#include "diverge/bisect.h"

#include <algorithm>

#include "accuracy/align.h"
#include "base/codes.h"
#include "diverge/blame.h"

namespace nngauge {
namespace {

// A conversion takes seconds, so each one cuts the suspects into this many parts and one more.
constexpr std::size_t cuts = 7;
constexpr int max_probes = 24;

using Indexes = std::vector<std::size_t>;

class Bisection {
 public:
  Bisection(const Traced& reference, const Judging& judging)
      : reference_(reference),
        layers_(reference.trace),
        judging_(judging),
        counterparts_(layers_.size()),
        refused_(layers_.size()) {}

  // Takes the values of `wanted` from what a probe gave.
  void learn(const Indexes& wanted, const std::vector<Tensor>& outputs) {
    std::vector<TensorInfo> infos = infos_of(reference_.outputs);
    for (const std::size_t i : wanted) {
      if (!layers_[i].is_output) infos.push_back(layers_[i].tensor.info);
    }
    for (const TensorPair pair : pair_tensors(infos_of(outputs), infos, {}, "output").pairs) {
      const auto index = std::find_if(wanted.begin(), wanted.end(), [&](std::size_t i) {
        return layers_[i].tensor.info.name == infos[pair.reference].name;
      });
      if (index == wanted.end()) continue;
      const Tensor& output = outputs[pair.own];
      const auto aligned = align(layers_[*index].tensor, output);
      counterparts_[*index] = {own_.size(), MatchedBy::name, aligned ? aligned->output : output};
      own_.push_back({output.info.name, "Output", output});
    }
    for (const std::size_t i : wanted) refused_[i] = !counterparts_[i];
  }

  void refuse(std::size_t layer) { refused_[layer] = true; }

  [[nodiscard]] Divergence judged() const {
    return blame(layers_, own_, counterparts_, judging_, true);
  }

  // The layers to expose next: those that lead to the culprit and have not been seen. One that also
  // leads to a right layer is left out, unless the culprit reads it directly, since that shows
  // whether the culprit's error is its own.
  [[nodiscard]] Indexes suspects(const Divergence& divergence) const {
    if (!divergence.first) return {};
    const std::size_t culprit = divergence.first->layer;
    std::vector<bool> leads(layers_.size());
    std::vector<bool> cleared(layers_.size());
    Indexes open;
    for (std::size_t i = layers_.size(); i-- > 0;) {
      const bool right = divergence.layers[i].state == LayerState::agrees;
      const Indexes& read = layers_[culprit].sources;
      if (leads[i] && can_expose(i) &&
          (!cleared[i] || std::count(read.begin(), read.end(), i) > 0)) {
        open.insert(open.begin(), i);
      }
      for (const std::size_t source : layers_[i].sources) {
        if (i == culprit || (leads[i] && !counterparts_[i])) leads[source] = true;
        if (right || cleared[i]) cleared[source] = true;
      }
    }
    return open;
  }

 private:
  [[nodiscard]] bool can_expose(std::size_t i) const {
    const TensorInfo& info = layers_[i].tensor.info;
    return !counterparts_[i] && !refused_[i] && info.dtype == DType::float32 && !info.shape.empty();
  }

  const Traced& reference_;
  const Trace& layers_;
  const Judging& judging_;
  Trace own_;
  Counterparts counterparts_;
  std::vector<bool> refused_;
};

Indexes spread_over(const Indexes& open, std::size_t count) {
  if (open.size() <= count) return open;
  Indexes chosen;
  for (std::size_t i = 1; i <= count; ++i) chosen.push_back(open[i * open.size() / (count + 1)]);
  return chosen;
}

}  // namespace

Divergence bisect(const Traced& reference, const Probe& probe, const Judging& judging,
                  Notes& notes) {
  const Trace& layers = reference.trace;
  Indexes ends;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (layers[i].is_output) ends.push_back(i);
  }
  const std::vector<Tensor> outputs = probe({});
  const Accuracy accuracy = judge(reference.outputs, outputs, judging);
  Bisection search(reference, judging);
  search.learn(ends, outputs);

  Divergence divergence = search.judged();
  bool changes_outputs = false;
  int probes = 1;
  std::size_t width = cuts;
  for (Indexes open; !(open = search.suspects(divergence)).empty(); divergence = search.judged()) {
    if (probes++ == max_probes) {
      notes.emplace_back(Code::search_cut_short);
      break;
    }
    const Indexes chosen = spread_over(open, width);
    std::vector<TensorInfo> exposed;
    for (const std::size_t i : chosen) exposed.push_back(layers[i].tensor.info);
    try {
      const std::vector<Tensor> shown = probe(exposed);
      search.learn(chosen, shown);
      changes_outputs |= (judge(reference.outputs, shown, judging).verdict == Verdict::fail) !=
                         (accuracy.verdict == Verdict::fail);
      width = cuts;
    } catch (const UserError& error) {
      width = std::max<std::size_t>(chosen.size() / 2, 1);
      if (chosen.size() > 1) continue;
      search.refuse(chosen[0]);
      notes.emplace_back(
          fmt::format("'{}' cannot be an output: {}", exposed[0].name, error.what()));
    }
  }
  notes.emplace_back(fmt::format("outputs alone were used, from {} conversion(s)", probes));
  if (changes_outputs) notes.emplace_back(Code::exposing_changes_verdict);
  divergence.exposing_changes_outputs = changes_outputs;
  divergence.accuracy = accuracy;
  return divergence;
}

}  // namespace nngauge
