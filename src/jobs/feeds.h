// Gives all models of a job the same input values, each in its own form.
#pragma once

#include "inputs/dataset.h"
#include "jobs/models.h"

namespace nngauge {

// Which of the user's inputs.
struct FeedKey {
  std::size_t shape_set = 0;
  std::size_t sample = 0;

  bool operator==(const FeedKey&) const = default;
};

class Feeds {
 public:
  // `reference` may be null. The models must outlive this. A wrong request is a UserError.
  Feeds(const DataRequest& request, const std::vector<Model>& models, const Model* reference);

  [[nodiscard]] const Dataset& dataset() const { return dataset_; }

  // A UserError here is this model's alone.
  Feed of(const Model& model, FeedKey key);

 private:
  [[nodiscard]] Feed feed(const Model& model, FeedKey key, const Feed* leader = nullptr) const;
  const Feed* leading(FeedKey key);
  [[nodiscard]] std::optional<Feed> first_given_feed(FeedKey key) const;
  [[nodiscard]] Feed own_or_siblings(const Model& model, FeedKey key) const;

  Dataset dataset_;
  const std::vector<Model>& models_;
  const Model* reference_;
  bool has_inputs_;
  std::optional<FeedKey> led_;  // What `leader_` is for.
  std::optional<Feed> leader_;
};

}  // namespace nngauge
