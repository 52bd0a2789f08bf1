// The inputs of a job. All its models get the same values, each in its own form; origins.h has the
// rules. One sample is read at a time.
#pragma once

#include "inputs/expected.h"
#include "models/model.h"

namespace nngauge {

class Inputs {
 public:
  // `reference` may be null. It and the models must outlive this. Wrong settings are a UserError.
  Inputs(const InputSettings& settings, std::span<const Model> models, const Model* reference);

  // Both are at least 1.
  [[nodiscard]] std::size_t shape_set_count() const { return set_.settings.shape_sets.size(); }
  [[nodiscard]] std::size_t sample_count() const {
    return std::max<std::size_t>(set_.samples.size(), 1);
  }
  [[nodiscard]] const Dims& dims(std::size_t shape_set) const {
    return set_.settings.dim_sets.at(shape_set);
  }
  [[nodiscard]] Dims dims(const Model& model, std::size_t shape_set) const {
    return dims_of(set_, model, shape_set);
  }
  [[nodiscard]] bool times_all_samples() const {
    return set_.settings.time_samples && sample_count() > 1;
  }
  // Empty unless the samples come from a folder.
  [[nodiscard]] std::string sample_name(std::size_t sample) const;
  // The unreadable samples that precede this one. With `sample_count`, all of them.
  [[nodiscard]] std::size_t left_out_before(std::size_t sample) const;

  // A UserError here is this model's alone.
  Feed feed(const Model& model, FeedKey key = {});

  [[nodiscard]] const InputSettings& settings() const { return set_.settings; }
  [[nodiscard]] bool is_stream() const { return set_.settings.stream.is_on(); }
  // The first model that has all the outputs that --carry names, or null.
  [[nodiscard]] const Model* carrying_model() const;
  // From now on this is the reference's feed, whatever the key.
  void pin(Feed feed) { pinned_ = std::move(feed); }

  // The same inputs, with other noise.
  [[nodiscard]] Inputs with_other_seed() const;
  [[nodiscard]] bool is_bgr() const { return set_.settings.image.bgr; }

  // The folder or files that say what is right, and whether that is a model's dump.
  [[nodiscard]] std::string expected_from() const;
  [[nodiscard]] bool expects_dump() const;
  [[nodiscard]] bool has_expected() const { return set_.reference || !set_.expects.empty(); }
  [[nodiscard]] Expected expected(const Model& model, const std::vector<TensorInfo>& outputs,
                                  std::size_t sample) const {
    return read_expected(set_, model.path, outputs, sample);
  }

 private:
  void check_picture_flags();
  const Feed* leaders_feed(FeedKey key);
  [[nodiscard]] std::optional<Feed> first_given_feed(FeedKey key) const;
  [[nodiscard]] Feed own_or_siblings(const Model& model, FeedKey key) const;

  SampleSet set_;
  std::span<const Model> models_;
  const Model* reference_;
  std::optional<FeedKey> led_;  // What `leader_` is for.
  std::optional<Feed> leader_;
  std::optional<Feed> pinned_;
};

}  // namespace nngauge
