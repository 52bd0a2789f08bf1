// What a dump holds to listen to, with --task audio.
#pragma once

#include "inputs/dump.h"
#include "tasks/check.h"

namespace nngauge {

bool is_audio(const Task* task);

// The output that the task reads, the reference's, and their difference. None if the sample lacks
// one of the two. Of a stream, its tensors are stacks of steps, which are joined in time.
std::vector<DumpedSound> sounds_to_dump(const CheckedSample& sample, const Task& task,
                                        const NameMap& map, std::optional<int> rate, Notes& notes);

}  // namespace nngauge
