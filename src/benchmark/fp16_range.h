// Finds where a model's values outgrow fp16, by running it in fp32 on this machine.
#pragma once

#include <map>

#include "inputs/inputs.h"
#include "measure/conditions.h"
#include "models/case.h"
#include "result/case.h"

namespace nngauge {

class Fp16Range {
 public:
  // Without a `reference`, each case's own model is run. All must outlive this.
  Fp16Range(Inputs& inputs, const Model* reference, const Conditions& conditions,
            const Control& control)
      : inputs_(inputs),
        reference_(reference),
        conditions_(conditions.on_host()),
        control_(control) {}

  // For a case in fp16 that failed, or in which fp16 did nothing: warns of the first such layer,
  // for the first sample.
  void explain(const Case& one, CaseResult& result);

 private:
  std::optional<Message> first_beyond(const Model& model, FeedKey key);

  Inputs& inputs_;
  const Model* reference_;
  Conditions conditions_;
  const Control& control_;
  std::map<std::pair<const Model*, std::size_t>, std::optional<Message>> known_;  // By shape set.
};

}  // namespace nngauge
