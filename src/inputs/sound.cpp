#include "inputs/sound.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "inputs/tensor_file.h"
#include "media/sound_filters.h"
#include "os/files.h"
#include "os/job_files.h"
#include "tensor/arrange.h"
#include "tensor/convert.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

constexpr std::int64_t most_channels = 8;  // An axis that is longer is taken for the time.
constexpr std::size_t max_whole_values = std::size_t{1} << 28;
constexpr double full_scale = 32768;

template <class Read>
auto reading(const fs::path& path, const Read& read) {
  try {
    return read();
  } catch (const UserError& error) {
    refuse_other_format(path, os::map_input(path));
    fail("{}: {}.", path.string(), error.what());
  }
}

// Such a tensor holds samples as a file of 16 bits does.
bool holds_levels(const TensorInfo& info) { return !is_float(info.dtype) && !info.quantisation; }

// The last open axis, unless that is a batch; or else the longest.
std::size_t time_axis_of(const Shape& shape, bool in_steps) {
  const auto longest = std::max_element(shape.rbegin(), shape.rend());
  const auto open = std::find(shape.rbegin(), shape.rend(), dynamic_size);
  const bool is_batch = open == shape.rend() - 1 && (in_steps || *longest > most_channels);
  return static_cast<std::size_t>(shape.rend() - 1 -
                                  (open == shape.rend() || is_batch ? longest : open));
}

std::string format_text(const SoundFormat& format) {
  const std::string scaling =
      format.bits == 0 ? "floats, as they are"
                       : fmt::format("{} bits, scaled to the range from -1 to 1", format.bits);
  return fmt::format("{} samples at {} Hz ({:.4g} s) of {}", format.frames, format.rate,
                     static_cast<double>(format.frames) / format.rate, scaling);
}

}  // namespace

SoundFormat sound_format(const fs::path& path) {
  os::note_input(path);
  return reading(path, [&] { return open_sound(path)->format; });
}

Sound::Sound(fs::path path, const TensorInfo& wanted, std::optional<int> rate, bool in_steps)
    : path_(std::move(path)),
      info_{.name = wanted.name, .shape = wanted.shape, .layout = wanted.layout},
      format_(sound_format(path_)),
      steps_(format_text(format_)) {
  const auto channels = static_cast<std::int64_t>(format_.channels);
  Shape& shape = info_.shape;
  if (!wanted.ranked) shape = channels > 1 ? Shape{channels, dynamic_size} : Shape{dynamic_size};
  if (shape.empty()) shape = {1};
  time_axis_ = time_axis_of(shape, in_steps);
  std::int64_t wanted_channels = 1;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (axis == time_axis_) continue;
    if (shape[axis] < 0) shape[axis] = 1;
    if (shape[axis] > 1) channels_first_ = axis < time_axis_;
    wanted_channels *= shape[axis];
  }
  if (wanted_channels != 1 && wanted_channels != channels) {
    fail(
        "{}: it has {} channel(s), but '{}' is {}, which would be {}. Give a sound with as many; "
        "or, if the model takes features and no waveform, give those as a .npy file.",
        path_.string(), channels, wanted.name, shape_text(wanted.shape), wanted_channels);
  }
  if (wanted_channels != channels) {
    steps_ += fmt::format("; its {} channels are mixed down to their mean", channels);
    format_.channels = 1;
  }
  if (rate && rate != format_.rate) {
    format_.rate = *rate;
    format_.frames = reading(path_, [&] { return open()->format.frames; });
    steps_ += fmt::format("; resampled to {} samples at {} Hz", format_.frames, *rate);
  }
  if (holds_levels(wanted)) {
    gain_ = full_scale;
    steps_ += "; scaled by 32768 for an integer tensor";
  }
}

std::optional<std::size_t> Sound::wanted_frames() const {
  const std::int64_t size = info_.shape[time_axis_];
  return size < 0 ? std::nullopt : std::optional(static_cast<std::size_t>(size));
}

std::unique_ptr<SoundReader> Sound::open() const {
  auto reader = open_sound(path_);
  if (reader->format.channels != format_.channels) reader = mixed_down(std::move(reader));
  if (reader->format.rate != format_.rate) reader = resampled(std::move(reader), format_.rate);
  return reader;
}

Bytes Sound::laid_out(std::vector<float> frames) const {
  if (gain_ != 1) {
    for (float& value : frames)
      value = std::clamp(std::nearbyint(value * gain_), -gain_, gain_ - 1);
  }
  const Transposition to_rows{frames.size() / format_.channels, format_.channels};
  const Tensor tensor{{}, Bytes::own(std::move(frames))};
  return channels_first_ ? transpose(tensor, to_rows) : tensor.data;
}

Tensor Sound::whole() const {
  if (format_.frames > max_whole_values / format_.channels) {
    fail("{}: it is past the limit of 2^28 values for one tensor. Cut it into steps with --hop.",
         path_.string());
  }
  std::vector<float> values(format_.frames * format_.channels);
  reading(path_, [&] { open()->read(values); });
  Tensor tensor{info_, laid_out(std::move(values))};
  tensor.info.shape[time_axis_] = static_cast<std::int64_t>(format_.frames);
  return tensor;
}

StepSource Sound::windows(std::size_t hop) const {
  return [sound = std::make_shared<const Sound>(*this), hop]() -> StepReader {
    const std::shared_ptr<SoundReader> reader =
        reading(sound->path_, [&] { return sound->open(); });
    const std::size_t length = sound->wanted_frames().value() * sound->format_.channels;
    const std::size_t stride = hop * sound->format_.channels;
    // It holds the last window at its end, and before that what a long hop has passed over.
    return [sound, reader, length, stride, held = std::vector<float>()]() mutable {
      std::size_t fresh = length;
      if (held.empty()) {
        held.resize(std::max(length, stride));
      } else {
        fresh = stride;
        std::copy(held.begin() + static_cast<std::ptrdiff_t>(stride), held.end(), held.begin());
      }
      reading(sound->path_, [&] { reader->read(std::span(held).last(fresh)); });
      return sound->laid_out({held.end() - static_cast<std::ptrdiff_t>(length), held.end()});
    };
  };
}

Sound expected_sound(const fs::path& path, const TensorInfo& wanted, std::optional<int> rate,
                     std::size_t steps) {
  const auto distance = [steps](const Sound& sound) {
    return std::abs(static_cast<double>(sound.frames()) -
                    static_cast<double>(steps * sound.wanted_frames().value_or(0)));
  };
  const Sound at_rate(path, wanted, rate);
  const Sound as_it_is(path, wanted, std::nullopt);
  const bool fits = distance(as_it_is) < 0.01 * static_cast<double>(as_it_is.frames());
  return fits && distance(as_it_is) < distance(at_rate) ? as_it_is : at_rate;
}

double loudest_value(const Tensor& waveform) {
  double loudest = 0;
  for (std::size_t i = 0, count = value_count(waveform); i < count; ++i) {
    if (const double value = value_at(waveform, i); std::isfinite(value))
      loudest = std::max(loudest, std::abs(value));
  }
  return holds_levels(waveform.info) ? loudest / full_scale : loudest;
}

void write_sound(const fs::path& path, const Tensor& waveform, int rate, double gain) {
  const Shape& shape = waveform.info.shape;
  const auto axis = static_cast<std::ptrdiff_t>(time_axis_of(shape, false));
  const std::size_t before = element_count({shape.begin(), shape.begin() + axis});
  const std::size_t after = element_count({shape.begin() + axis + 1, shape.end()});
  std::vector<std::int16_t> levels(value_count(waveform));
  const std::size_t frames = levels.size() / (before * after);
  if (!holds_levels(waveform.info)) gain *= full_scale;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const double level = std::nearbyint(value_at(waveform, i) * gain);
    const std::size_t channel = i / (frames * after) * after + i % after;
    levels[i / after % frames * before * after + channel] = static_cast<std::int16_t>(
        std::isnan(level) ? 0 : std::clamp(level, -full_scale, full_scale - 1));
  }
  os::write_file(path, wav_bytes(levels, before * after, rate));
}

}  // namespace nngauge
