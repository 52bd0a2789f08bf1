// WAV and FLAC files, read a piece at a time. Errors give the cause, and not the file.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace nngauge {

inline constexpr int max_sound_rate = 1'536'000;

struct SoundFormat {
  int rate = 0;  // In Hz.
  std::size_t channels = 0;
  std::size_t frames = 0;  // The samples of each channel.
  int bits = 0;            // Of an integer sample; 0 for floats.
};

class SoundReader {
 public:
  virtual ~SoundReader() = default;
  // The next frames, with their channels side by side. Integers are scaled to the range from -1 to
  // 1. Ask for no more than the format has; a file that ends before is a UserError.
  virtual void read(std::span<float> values) = 0;

  SoundFormat format;
};

// The content says which of the two it is.
std::unique_ptr<SoundReader> open_sound(const std::string& path);

// A WAV file of 16 bits.
std::string wav_bytes(std::span<const std::int16_t> values, std::size_t channels, int rate);

}  // namespace nngauge
