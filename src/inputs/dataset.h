#pragma once

#include <filesystem>

#include "inputs/feed.h"
#include "inputs/sources.h"

namespace nngauge {

// The inputs and expected outputs of a run. It keeps paths, and reads one sample at a time.
class Dataset {
 public:
  // Bad syntax, a missing path and an unreadable tensor file are UserErrors here.
  explicit Dataset(const DataRequest& request);

  // Call it once, before anything below, with the inputs of all models (the reference too) in one
  // list. It settles whether a folder holds one file for each input or many samples. A NAME that
  // no model has is a UserError that lists the names.
  void bind(const std::vector<TensorInfo>& inputs_of_all_models);
  // The same check for the names in `expects`.
  void check_output_names(const std::vector<TensorInfo>& outputs_of_all_models) const;

  // Both are at least 1.
  [[nodiscard]] std::size_t shape_set_count() const;
  [[nodiscard]] std::size_t sample_count() const;
  // Empty unless the samples come from a folder.
  [[nodiscard]] std::string sample_name(std::size_t sample) const;

  // With a leader, the model gets the leader's values in its own order, layout and types.
  // A UserError here is this model's alone.
  [[nodiscard]] Feed feed(const std::filesystem::path& model,
                          const std::vector<TensorInfo>& declared, std::size_t shape_set,
                          std::size_t sample, const Feed* leader) const;

  [[nodiscard]] bool has_expected() const;
  // `outputs` are as they ran: raw and text files take their type and shape from them.
  [[nodiscard]] Expected expected(const std::filesystem::path& model,
                                  const std::vector<TensorInfo>& outputs, std::size_t sample) const;

 private:
  Sources sources_;
};

}  // namespace nngauge
