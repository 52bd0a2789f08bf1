// Wording that the views share.
#pragma once

#include <map>

#include "report/document.h"
#include "tensor/tensor.h"

namespace nngauge::report {

// "1 round", "6 rounds"
std::string counted(std::uint64_t count, std::string_view noun);
// "512 bytes", "1.02 MB"; a MB is 1024 KB.
std::string size_text(std::uint64_t bytes);
// "a=1, b=2"
std::string pairs_text(const std::map<std::string, std::string>& pairs);
// "[1,3,224,224]", or "unknown" where none is stated.
std::string shape_or_unknown(const TensorInfo& tensor);
// "image uint8 [1,96,96,3] → scores [1,2]"; float32 goes without saying.
std::string signature_text(const std::vector<TensorInfo>& inputs,
                           const std::vector<TensorInfo>& outputs);
// Each path's last part, with as many folders before it as tell it from the other paths.
std::vector<std::string> file_labels(const std::vector<std::string>& paths);

using Counts = std::map<std::string, std::int64_t>;
// Both put the most frequent first. The text is as in "Conv 42, Relu 21".
Table count_table(const std::string& title, const Counts& counts);
std::string counts_text(const Counts& counts);

// Adds a labelled line unless its text is empty.
void add_fact(std::vector<Line>& lines, std::string label, std::string text);
// Labelled lines as the two columns of a sheet.
Table fact_table(const std::vector<Line>& facts);
// A section of notes, one item each.
Section notes_section(const std::vector<std::string>& notes);

// Gathers what is said about numbered things, so that a text that several share stands once.
class Remarks {
 public:
  Remarks(std::string noun, std::size_t total) : noun_(std::move(noun)), total_(total) {}

  // Indexes come in rising order.
  void add(std::size_t index, const std::string& text, Tone tone = Tone::plain);
  // In the order of first mention, labelled as in "cases 1-3, 7".
  [[nodiscard]] std::vector<Line> lines() const;

 private:
  [[nodiscard]] std::string label(const std::vector<std::size_t>& indexes) const;

  std::string noun_;
  std::size_t total_;
  std::vector<Line> lines_;
  std::map<std::string, std::vector<std::size_t>> indexes_;  // By text.
};

}  // namespace nngauge::report
