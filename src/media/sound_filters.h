// Readers that change the sound of another.
#pragma once

#include "media/sound.h"

namespace nngauge {

// One channel: the mean of all.
std::unique_ptr<SoundReader> mixed_down(std::unique_ptr<SoundReader> source);

// It lasts as long, to the next whole frame, and is not delayed.
std::unique_ptr<SoundReader> resampled(std::unique_ptr<SoundReader> source, int rate);

}  // namespace nngauge
