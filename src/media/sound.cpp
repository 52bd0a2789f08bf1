#include "media/sound.h"

// The readers that miniaudio bundles tell more of a file than its own interface does.
#define MINIAUDIO_IMPLEMENTATION
// So the functions that are not called are not compiled.
#define MA_API static
#include <miniaudio.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <vector>

#include "base/error.h"

namespace nngauge {
namespace {

[[noreturn]] void fail_cut_short() { fail("it is cut short or damaged. Copy or save it again"); }

// The readers' own floats put the middle of 8 bits beside 0.
template <class Integer, class Read>
void read_integers(std::span<float> values, std::size_t channels, const Read& read) {
  constexpr float unit = -1.0F / static_cast<float>(std::numeric_limits<Integer>::min());
  std::vector<Integer> integers(values.size());
  const std::size_t frames = values.size() / channels;
  if (read(frames, integers.data()) != frames) fail_cut_short();
  std::transform(integers.begin(), integers.end(), values.begin(),
                 [](Integer value) { return static_cast<float>(value) * unit; });
}

class WavReader : public SoundReader {
 public:
  WavReader() = default;
  ~WavReader() override {
    if (is_open_) ma_dr_wav_uninit(&wav_);
  }
  WavReader(const WavReader&) = delete;
  WavReader& operator=(const WavReader&) = delete;

  bool open(const std::string& path) {
    is_open_ = ma_dr_wav_init_file(&wav_, path.c_str(), nullptr) != 0;
    if (!is_open_) return false;
    format = {static_cast<int>(wav_.sampleRate), wav_.channels, wav_.totalPCMFrameCount, bits()};
    if (stated_bytes(path) > wav_.dataChunkDataSize + wav_.fmt.blockAlign) fail_cut_short();
    return true;
  }

  void read(std::span<float> values) override {
    if (format.bits == 16) {
      return read_integers<ma_int16>(values, format.channels,
                                     [&](std::size_t frames, ma_int16* out) {
                                       return ma_dr_wav_read_pcm_frames_s16(&wav_, frames, out);
                                     });
    }
    if (format.bits > 0) {
      return read_integers<ma_int32>(values, format.channels,
                                     [&](std::size_t frames, ma_int32* out) {
                                       return ma_dr_wav_read_pcm_frames_s32(&wav_, frames, out);
                                     });
    }
    const std::size_t frames = values.size() / format.channels;
    if (ma_dr_wav_read_pcm_frames_f32(&wav_, frames, values.data()) != frames) fail_cut_short();
  }

 private:
  [[nodiscard]] int bits() const {
    switch (wav_.translatedFormatTag) {
      case MA_DR_WAVE_FORMAT_PCM: return wav_.bitsPerSample;
      case MA_DR_WAVE_FORMAT_IEEE_FLOAT:
        if (wav_.bitsPerSample == 32 || wav_.bitsPerSample == 64) return 0;
        break;
      case MA_DR_WAVE_FORMAT_ALAW:
      case MA_DR_WAVE_FORMAT_MULAW:
      case MA_DR_WAVE_FORMAT_ADPCM:
      case MA_DR_WAVE_FORMAT_DVI_ADPCM: return 16;
      default: break;
    }
    fail("its samples are in an encoding that is not read (format {}, {} bits). Save it as PCM",
         wav_.translatedFormatTag, wav_.bitsPerSample);
  }

  // The reader silently takes what a file holds for all that it should. A program that writes to a
  // pipe cannot know the size, and states about 2^31 or 2^32.
  [[nodiscard]] std::uint64_t stated_bytes(const std::string& path) const {
    constexpr std::uint32_t unknown = 0x7FFF0000;
    if (wav_.container != ma_dr_wav_container_riff) return 0;
    std::uint32_t size = 0;
    std::ifstream(path, std::ios::binary)
        .seekg(static_cast<std::streamoff>(wav_.dataChunkDataPos - sizeof size))
        .read(reinterpret_cast<char*>(&size), sizeof size);
    return size < unknown ? size : 0;
  }

  ma_dr_wav wav_{};
  bool is_open_ = false;
};

class FlacReader : public SoundReader {
 public:
  bool open(const std::string& path) {
    flac_.reset(ma_dr_flac_open_file(path.c_str(), nullptr));
    if (!flac_) return false;
    format = {static_cast<int>(flac_->sampleRate), flac_->channels, flac_->totalPCMFrameCount,
              flac_->bitsPerSample};
    if (format.frames > 0) return true;
    // It was written to a pipe, and does not state its length.
    format.frames = ma_dr_flac_read_pcm_frames_s32(flac_.get(), UINT64_MAX, nullptr);
    flac_.reset(ma_dr_flac_open_file(path.c_str(), nullptr));
    return flac_ != nullptr;
  }

  void read(std::span<float> values) override {
    read_integers<ma_int32>(values, format.channels, [&](std::size_t frames, ma_int32* out) {
      return ma_dr_flac_read_pcm_frames_s32(flac_.get(), frames, out);
    });
  }

 private:
  std::unique_ptr<ma_dr_flac, void (*)(ma_dr_flac*)> flac_{nullptr, ma_dr_flac_close};
};

template <class Reader>
std::unique_ptr<SoundReader> opened(const std::string& path) {
  auto reader = std::make_unique<Reader>();
  return reader->open(path) ? std::move(reader) : nullptr;
}

}  // namespace

std::unique_ptr<SoundReader> open_sound(const std::string& path) {
  auto reader = opened<WavReader>(path);
  if (!reader) reader = opened<FlacReader>(path);
  if (!reader) fail("it does not start as a WAV or FLAC file does. Copy or save it again");
  const SoundFormat& format = reader->format;
  if (format.rate <= 0 || format.rate > max_sound_rate)
    fail("its rate is not between 1 and {} Hz. Save it again", max_sound_rate);
  if (format.frames == 0 || format.channels == 0) fail("it holds no sample. Save it again");
  return reader;
}

std::string wav_bytes(std::span<const std::int16_t> values, std::size_t channels, int rate) {
  const ma_dr_wav_data_format format{ma_dr_wav_container_riff, MA_DR_WAVE_FORMAT_PCM,
                                     static_cast<ma_uint32>(channels), static_cast<ma_uint32>(rate),
                                     16};
  std::string file;
  const auto append = [](void* to, const void* bytes, std::size_t count) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), count);
    return count;
  };
  const std::size_t frames = values.size() / channels;
  ma_dr_wav wav{};
  ma_dr_wav_init_write_sequential_pcm_frames(&wav, &format, frames, append, &file, nullptr);
  ma_dr_wav_write_pcm_frames(&wav, frames, values.data());
  ma_dr_wav_uninit(&wav);
  return file;
}

}  // namespace nngauge
