#pragma once

#include <functional>
#include <future>
#include <string>
#include <vector>

#include "base/message.h"
#include "media/image.h"
#include "tensor/tensor.h"

namespace nngauge {

// Which of the user's inputs.
struct FeedKey {
  std::size_t shape_set = 0;
  std::size_t sample = 0;

  bool operator==(const FeedKey&) const = default;
};

// Which of the flags for pictures had something to apply to.
struct PictureUse {
  bool read = false;
  bool normalised = false;
  bool has_colours = false;

  void add(const PictureUse& more) {
    read |= more.read;
    normalised |= more.normalised;
    has_colours |= more.has_colours;
  }
};

// Gives the values of one step after the other. A source opens a reader at the first step.
using StepReader = std::function<Bytes()>;
using StepSource = std::function<StepReader()>;

// An input that gets new values for each step. Both are as in a Feed.
struct SteppedInput {
  std::size_t input = 0;
  StepSource tensor;
  StepSource value;
};

// What goes on after a feed's tensors, which are those of the first step.
struct FeedStream {
  std::size_t steps = 0;  // 0 if it is no stream.
  std::vector<SteppedInput> stepped;
  std::vector<std::pair<std::string, std::size_t>> states;  // The OUT of a --carry, and its input.
  std::optional<double> hop_ms;
};

// One model's inputs for one inference.
struct Feed {
  std::vector<Tensor> tensors;  // With the model's names, order and types, and whole shapes.
  Notes notes;                  // Every step taken, in words.
  // Of the values, and computed when first asked for. A feed that follows another has the same.
  std::shared_future<std::string> sha256;

  // For a model that follows, one for each tensor: the values before they were rounded to this
  // model's types, and the file or generator that they came from.
  std::vector<Tensor> values;
  std::vector<std::string> origins;

  // Of any input. A feed that follows another has that one's too.
  bool has_noise = false;
  bool has_file = false;
  PictureUse pictures;
  std::optional<Placement> placement;  // Of the first picture.
  std::optional<int> rate;             // In Hz: as stated, or else that of its sounds.
  FeedStream stream;
};

inline void note_of_input(Feed& feed, const TensorInfo& input, const std::string& text) {
  feed.notes.emplace_back("input '" + input.name + "': " + text);
}

}  // namespace nngauge
