#pragma once

#include "measure/sequence.h"
#include "remote/tensor_stream.h"

namespace nngauge::remote {

// Sends inputs in batches of so many bytes. Each batch is one load, and one exchange with the
// agent.
inline constexpr std::uint64_t sequence_batch_bytes = std::uint64_t{1} << 30;

// What a device made of a batch of inputs.
struct BatchOutcome {
  Contents outputs;
  std::optional<Failure> failure;  // Of the inputs after those.
};

// Runs the sets in the file `inputs`, and writes the file `outputs`.
using BatchRunner =
    std::function<BatchOutcome(const std::filesystem::path& inputs, const Contents& contents,
                               const std::filesystem::path& outputs)>;

std::unique_ptr<Sequence> batched_sequence(SequencePlan plan, BatchRunner run,
                                           std::uint64_t batch_bytes = sequence_batch_bytes);

}  // namespace nngauge::remote
