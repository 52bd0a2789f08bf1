// Sound files as tensors, and tensors as sound files. Errors name the file.
#pragma once

#include <filesystem>

#include "inputs/feed.h"
#include "media/sound.h"

namespace nngauge {

SoundFormat sound_format(const std::filesystem::path& path);

// A file with the channels, layout and scale of `wanted`, and at `rate` if one is given. If that
// has no shape, it is [samples] or [channels,samples].
class Sound {
 public:
  // `in_steps`: an open first axis is a batch, and not the time.
  Sound(std::filesystem::path path, const TensorInfo& wanted, std::optional<int> rate,
        bool in_steps = false);

  [[nodiscard]] int rate() const { return format_.rate; }
  [[nodiscard]] std::size_t frames() const { return format_.frames; }
  // How many of them `wanted` holds; empty where it leaves that open.
  [[nodiscard]] std::optional<std::size_t> wanted_frames() const;
  // What is done to it, in words.
  [[nodiscard]] const std::string& steps() const { return steps_; }

  // Both give float32. The windows have the wanted length, and start `hop` frames apart.
  [[nodiscard]] Tensor whole() const;
  [[nodiscard]] TensorInfo window_info() const { return info_; }
  [[nodiscard]] StepSource windows(std::size_t hop) const;

 private:
  [[nodiscard]] std::unique_ptr<SoundReader> open() const;
  [[nodiscard]] Bytes laid_out(std::vector<float> frames) const;

  std::filesystem::path path_;
  TensorInfo info_;
  std::size_t time_axis_ = 0;
  bool channels_first_ = true;
  float gain_ = 1;
  SoundFormat format_;  // After mixing and resampling.
  std::string steps_;
};

// For an output, whose own rate may not be the input's: the file is left at its rate if that alone
// gives it about the length of so many `steps`.
Sound expected_sound(const std::filesystem::path& path, const TensorInfo& wanted,
                     std::optional<int> rate, std::size_t steps = 1);

// A waveform's largest finite magnitude, where integers of 16 bits reach 1.
double loudest_value(const Tensor& waveform);
// As 16 bits. It lies along its longest axis, and all others hold channels.
void write_sound(const std::filesystem::path& path, const Tensor& waveform, int rate, double gain);

}  // namespace nngauge
