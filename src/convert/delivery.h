// Copies ports to the user's folder, where only an earlier port of the same source is ever
// replaced.
#pragma once

#include <filesystem>
#include <vector>

#include "models/model.h"

namespace nngauge {

// Makes the folder, and fails unless it can be written.
void prepare_folder(const std::filesystem::path& folder);

class Delivery {
 public:
  // With `overwrite`, any file but one that the job reads may be replaced.
  Delivery(const Model& source, std::filesystem::path folder, bool overwrite);

  [[nodiscard]] std::filesystem::path place_of(const std::string& name) const {
    return folder_ / name;
  }
  // Fails now if a port of that name could not be delivered.
  void check(const std::string& name) const;

  // Each gives the new paths, the model's first. A wrong port gets ".wrong" before its extension,
  // and goes when a right one comes.
  [[nodiscard]] std::vector<std::string> deliver(const Model& port) const;
  [[nodiscard]] std::vector<std::string> deliver_as_wrong(const Model& port) const;

 private:
  [[nodiscard]] bool is_ours(const std::filesystem::path& place) const;
  [[nodiscard]] std::vector<std::string> copy(const Model& port, bool wrong) const;

  std::filesystem::path folder_;
  bool overwrite_;
  std::vector<std::string>
      source_keys_;  // It is the same source if it has either: place or content.
};

}  // namespace nngauge
