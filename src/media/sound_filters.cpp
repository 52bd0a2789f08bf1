#include "media/sound_filters.h"

#include <speex_resampler.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/error.h"

namespace nngauge {
namespace {

class Mixer : public SoundReader {
 public:
  explicit Mixer(std::unique_ptr<SoundReader> source) : source_(std::move(source)) {
    format = source_->format;
    format.channels = 1;
  }

  void read(std::span<float> values) override {
    const std::size_t channels = source_->format.channels;
    std::vector<float> all(values.size() * channels);
    source_->read(all);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto frame = std::span(all).subspan(i * channels, channels);
      values[i] = std::accumulate(frame.begin(), frame.end(), 0.0F) / static_cast<float>(channels);
    }
  }

 private:
  std::unique_ptr<SoundReader> source_;
};

class Resampler : public SoundReader {
 public:
  Resampler(std::unique_ptr<SoundReader> source, int rate)
      : source_(std::move(source)), unread_(source_->format.frames) {
    constexpr int quality = 8;  // It keeps 94% of the band, and damps the rest by 100 dB.
    format = source_->format;
    const auto from = static_cast<spx_uint32_t>(format.rate);
    const auto to = static_cast<spx_uint32_t>(rate);
    state_.reset(speex_resampler_init(static_cast<spx_uint32_t>(format.channels), from, to, quality,
                                      nullptr));
    if (!state_) fail("it cannot be resampled from {} to {} Hz. Save it at that rate", from, to);
    speex_resampler_skip_zeros(state_.get());
    format.frames = (format.frames * to + from - 1) / from;
    format.rate = rate;
  }

  void read(std::span<float> values) override {
    const std::size_t channels = format.channels;
    while (!values.empty()) {
      if (waiting_.empty()) refill();
      auto taken = static_cast<spx_uint32_t>(waiting_.size() / channels);
      auto given = static_cast<spx_uint32_t>(values.size() / channels);
      speex_resampler_process_interleaved_float(state_.get(), waiting_.data(), &taken,
                                                values.data(), &given);
      waiting_ = waiting_.subspan(taken * channels);
      values = values.subspan(given * channels);
    }
  }

 private:
  // The filter reaches past the end, where all is silent.
  void refill() {
    constexpr std::size_t piece_frames = 4096;
    const std::size_t frames = std::min(unread_, piece_frames);
    piece_.assign(piece_frames * format.channels, 0);
    if (frames > 0) source_->read(std::span(piece_).first(frames * format.channels));
    unread_ -= frames;
    waiting_ = piece_;
  }

  std::unique_ptr<SoundReader> source_;
  std::size_t unread_;
  std::unique_ptr<SpeexResamplerState, void (*)(SpeexResamplerState*)> state_{
      nullptr, speex_resampler_destroy};
  std::vector<float> piece_;
  std::span<const float> waiting_;  // What the filter has not yet taken of that.
};

}  // namespace

std::unique_ptr<SoundReader> mixed_down(std::unique_ptr<SoundReader> source) {
  return std::make_unique<Mixer>(std::move(source));
}

std::unique_ptr<SoundReader> resampled(std::unique_ptr<SoundReader> source, int rate) {
  return std::make_unique<Resampler>(std::move(source), rate);
}

}  // namespace nngauge
