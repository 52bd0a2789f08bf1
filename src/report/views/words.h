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

// "image uint8 [1,96,96,3] → scores [1,2]"; float32 goes without saying.
std::string signature_text(const std::vector<TensorInfo>& inputs,
                           const std::vector<TensorInfo>& outputs);

// One bar for each height, which goes from 0 to 1.
std::string bars_text(const std::vector<double>& heights);
// At most `count` values, each the largest of its part of `values`.
std::vector<double> largest_of_parts(const std::vector<double>& values, std::size_t count);

using Counts = std::map<std::string, std::int64_t>;
// Both put the most frequent first. The text is as in "Conv 42, Relu 21".
Table count_table(const std::string& title, const Counts& counts);
std::string counts_text(const Counts& counts);

// Adds a labelled line unless its text is empty.
void add_fact(std::vector<Line>& lines, std::string label, std::string text);
// Labelled lines as the two columns of a sheet.
Table fact_table(const std::vector<Line>& facts);
// The notes that are not warnings, which stand beside the conclusion instead.
std::vector<std::string> routine_texts(const Notes& notes);
// All of them, for one cell of a sheet.
std::string notes_text(const Notes& notes);

// A section of notes, one item each.
Section notes_section(const std::vector<std::string>& notes);

// "case 2", "cases 1-3, 7" or "all cases", of indexes in rising order.
std::string numbered_label(const std::string& noun, const std::vector<std::size_t>& indexes,
                           std::size_t total);

// Gathers what is said about numbered things, so that a text that several share stands once.
class SharedLines {
 public:
  SharedLines(std::string noun, std::size_t total) : noun_(std::move(noun)), total_(total) {}

  // Indexes come in rising order.
  void add(std::size_t index, const std::string& text, Tone tone = Tone::plain) {
    add(index, Line{"", text, tone});
  }
  void add(std::size_t index, const Line& line);
  // In the order of first mention, labelled as in "cases 1-3, 7".
  [[nodiscard]] std::vector<Line> lines() const;

 private:
  std::string noun_;
  std::size_t total_;
  std::vector<Line> lines_;
  std::map<std::string, std::vector<std::size_t>> indexes_;  // By text.
};

}  // namespace nngauge::report
