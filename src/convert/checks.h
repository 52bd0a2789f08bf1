// Runs ports, and the ports of parts of their source, and judges them against it.
#pragma once

#include "benchmark/benchmark.h"
#include "convert/blame.h"
#include "convert/source_model.h"

namespace nngauge {

// One case a port. With no precision stated, an fp16 port computes in fp16 where ARM can, and an
// fp16-mixed one always.
// A port that did not convert has the converter's error, and one that cannot run here is unproven.
Run check_ports(const std::vector<Port*>& ports, std::optional<Precision> stated,
                const BenchmarkSettings& checking, Inputs& inputs, const Control& control);

// Empty where no node can be to blame: the port cannot run here, say, or the job was interrupted.
std::optional<PortStage> stage_of(const Port& port, const CaseResult& item);

// Checks parts as `item` was checked, but as tensors, which is all that a part gives.
PartCheck part_check(const Port& port, const CaseResult& item, const BenchmarkSettings& checking,
                     const Control& control);

}  // namespace nngauge
