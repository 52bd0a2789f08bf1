// --task audio: waveforms along the longest axis, judged segment by segment.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "accuracy/scores.h"
#include "accuracy/values.h"
#include "base/codes.h"
#include "tasks/task.h"
#include "tasks/waveforms.h"
#include "tensor/long_axes.h"

namespace nngauge {
namespace {

constexpr std::size_t segment_length = 2048;                // About a tenth of a second.
constexpr std::size_t piece_length = 128 * segment_length;  // Of a stream, judged at once.
constexpr double least_si_sdr_db = 20;
constexpr double most_level_db = 1;
constexpr double ruined_db = 5;
constexpr double quiet_db = 30;  // Below the loudest segment. Noise there is judged by its level.
constexpr double silent_power = 1e-10;  // Below the last bit of 16.
constexpr double max_db = 150;

double decibels(double signal, double noise) {
  if (signal <= 0 || noise <= 0) return signal > 0 ? max_db : -max_db;
  return std::clamp(10 * std::log10(signal / noise), -max_db, max_db);
}

struct Powers {
  double reference = 0;
  double output = 0;
  double si_sdr_db = 0;

  [[nodiscard]] double level_db() const { return decibels(output, reference); }
};

// SI-SDR as Le Roux and others define it (2019): the output's part along the reference, over the
// rest.
Powers powers_of(Row reference, Row output) {
  const auto mean_product = [](Row a, Row b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / static_cast<double>(a.size());
  };
  Powers powers{mean_product(reference, reference), mean_product(output, output)};
  const double gain = powers.reference > 0 ? mean_product(reference, output) / powers.reference : 0;
  double noise = 0;
  for (std::size_t i = 0; i < reference.size(); ++i)
    noise += std::pow(output[i] - gain * reference[i], 2);
  powers.si_sdr_db =
      decibels(gain * gain * powers.reference, noise / static_cast<double>(reference.size()));
  return powers;
}

class AudioTally : public Tally {
 public:
  void add(const TaskSample& sample) override {
    const Aligned& pair = sample.pairs[0];
    const Shape& shape = pair.reference.info.shape;
    const auto longest = std::max_element(shape.rbegin(), shape.rend());
    if (sample.scene.step.value_or(0) == 0) flush();
    name_ = sample.scene.step ? sample.scene.stream : sample.name;
    std::size_t row = 0;
    for_each_row(pair, axis_of(shape, static_cast<std::size_t>(shape.rend() - longest - 1)),
                 [&](Row reference, Row output) {
                   if (row == clips_.size()) clips_.emplace_back();
                   Clip& clip = clips_[row++];
                   clip.reference.insert(clip.reference.end(), reference.begin(), reference.end());
                   clip.output.insert(clip.output.end(), output.begin(), output.end());
                   clip.sketch.add(reference, output);
                 });
    if (sample.scene.step && row > 0 && clips_[0].reference.size() >= piece_length + segment_length)
      judge_clips(piece_length);
  }

  void flush() override {
    if (clips_.empty()) return;
    judge_clips(SIZE_MAX);
    for (const Clip& clip : std::exchange(clips_, {})) {
      if (drawn_ && clip.sketch.badness() <= drawn_badness_) continue;
      drawn_ = clip.sketch.drawn(name_);
      drawn_badness_ = clip.sketch.badness();
    }
  }

  TaskOutcome finish(TaskResult& result) override {
    result.waveforms = drawn_;
    if (sounding_ == 0) return {};
    result.si_sdr_db = si_sdr_sum_ / sounding_;
    result.level_db = level_sum_ / sounding_;
    result.worst_si_sdr_db = worst_si_sdr_;
    result.worst_level_db = worst_level_;
    TaskOutcome outcome{true};
    if (worst_si_sdr_ < ruined_db)
      outcome.outlier = {Code::segment_is_ruined, {{"db", worst_si_sdr_}}};
    return outcome;
  }

 private:
  // One channel of a sample. The steps of a stream are joined in it.
  struct Clip {
    std::vector<double> reference;  // What is not yet judged.
    std::vector<double> output;
    double loudest = 0;  // The power of a segment.
    WaveformSketch sketch;
  };

  void judge_clips(std::size_t most) {
    Share segments;
    for (Clip& clip : clips_) {
      const std::size_t length = std::min(most, clip.reference.size());
      if (length == 0) continue;
      add_clip(Row(clip.reference).first(length), Row(clip.output).first(length), clip.loudest,
               segments);
      for (auto* side : {&clip.reference, &clip.output})
        side->erase(side->begin(), side->begin() + static_cast<std::ptrdiff_t>(length));
    }
    agreement.add({{0, segments}}, segments.trials);
    if (segments.hits == segments.trials) return;
    const double share = segments.hits / segments.trials;
    examples.offer(1 - share, [&] { return Example{name_, share}; });
  }

  void add_clip(Row reference, Row output, double& loudest, Share& segments) {
    const std::size_t count = std::max<std::size_t>(1, reference.size() / segment_length);
    std::vector<Powers> parts;
    for (std::size_t i = 0; i < count; ++i) {
      // The last takes what is left over.
      const std::size_t length = i + 1 < count ? segment_length : std::dynamic_extent;
      parts.push_back(powers_of(reference.subspan(i * segment_length, length),
                                output.subspan(i * segment_length, length)));
      loudest = std::max(loudest, parts.back().reference);
    }
    const double quiet = std::max(silent_power, loudest * std::pow(10, -quiet_db / 10));
    for (const Powers& part : parts) {
      if (part.reference >= quiet) {
        add_segment(part, segments);
      } else if (part.output > 4 * quiet) {
        ++segments.trials;
        worst_si_sdr_ = std::min(worst_si_sdr_, part.si_sdr_db);
      }
    }
    if (loudest < silent_power || deviation_of(reference) == 0) return;
    const Powers whole = powers_of(reference, output);
    si_sdr_sum_ += whole.si_sdr_db;
    level_sum_ += whole.level_db();
    ++sounding_;
  }

  void add_segment(const Powers& part, Share& segments) {
    ++segments.trials;
    if (part.si_sdr_db >= least_si_sdr_db && std::abs(part.level_db()) <= most_level_db)
      ++segments.hits;
    worst_si_sdr_ = std::min(worst_si_sdr_, part.si_sdr_db);
    if (std::abs(part.level_db()) > std::abs(worst_level_)) worst_level_ = part.level_db();
  }

  std::string name_;  // Of the sample that the clips belong to.
  std::vector<Clip> clips_;
  std::optional<Waveforms> drawn_;
  double drawn_badness_ = 0;
  double sounding_ = 0;  // The clips in which the reference sounds.
  double si_sdr_sum_ = 0;
  double level_sum_ = 0;
  double worst_si_sdr_ = max_db;
  double worst_level_ = 0;
};

template <std::int64_t LeastLength>
bool is_waveform(const TensorInfo& info) {
  const Shape sizes = long_axes(info.shape);
  return !sizes.empty() && sizes.size() <= 3 &&
         *std::max_element(sizes.begin(), sizes.end()) >= LeastLength;
}

class AudioTask : public Task {
 public:
  [[nodiscard]] std::vector<std::string> choose(
      const std::vector<TensorInfo>& references) const override {
    return {choose_one(references, settings, is_waveform<64>, "a waveform")};
  }
  // A step may be short.
  [[nodiscard]] std::vector<std::string> choose_in_step(
      const std::vector<TensorInfo>& references) const override {
    if (!settings.output && std::any_of(references.begin(), references.end(), is_waveform<64>))
      return choose(references);
    return {choose_one(references, settings, is_waveform<2>, "a waveform")};
  }
  std::unique_ptr<Tally> start() override { return std::make_unique<AudioTally>(); }
  [[nodiscard]] double usual_limit() const override { return 0.95; }
};

}  // namespace

std::unique_ptr<Task> audio_task(const TaskSettings&) { return std::make_unique<AudioTask>(); }

}  // namespace nngauge
