// Which inputs and outputs look like the two ends of a state.
#include <algorithm>
#include <set>

#include "base/codes.h"
#include "base/text.h"
#include "stream/state.h"

namespace nngauge {
namespace {

using Words = std::vector<std::string>;

// In lower case: "stateN_2" is state, n and 2.
Words words_of(const std::string& name) {
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  std::string spaced;
  char last = '_';
  for (const char c : clean_name(name)) {
    if (is_digit(c) != is_digit(last) || (is_upper(c) && !is_upper(last))) spaced += '_';
    spaced += last = c;
  }
  const std::string lower = lower_case(spaced);
  Words words;
  for (const std::string_view word : split(lower, '_')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

// Without the words that say which end it is.
Words stem_of(const std::string& name, bool with_numbers) {
  static const std::set<std::string> marks{"in",   "input",   "out",  "output",  "new",      "old",
                                           "next", "prev",    "past", "present", "previous", "n",
                                           "init", "initial", "last", "final",   "updated"};
  Words words = words_of(name);
  for (std::string& word : words) {
    if (word == "hn" || word == "cn") word.pop_back();
  }
  std::erase_if(words, [&](const std::string& word) {
    return marks.contains(word) || (!with_numbers && is_digit(word[0]));
  });
  return words;
}

bool names_state(const std::string& name) {
  static const std::set<std::string> names{"state",  "states", "cache", "caches", "mem",
                                           "memory", "h",      "c",     "hx",     "lstm",
                                           "gru",    "rnn",    "hidden"};
  const Words words = stem_of(name, false);
  return std::any_of(words.begin(), words.end(),
                     [](const std::string& word) { return names.contains(word); });
}

bool have_one_shape(const TensorInfo& input, const TensorInfo& output) {
  return input.ranked && is_float(input.dtype) == is_float(output.dtype) &&
         std::equal(input.shape.begin(), input.shape.end(), output.shape.begin(),
                    output.shape.end(),
                    [](std::int64_t a, std::int64_t b) { return a < 0 || a == b; });
}

template <bool WithNumbers>
bool have_one_stem(const TensorInfo& input, const TensorInfo& output) {
  return !stem_of(input.name, false).empty() &&
         stem_of(input.name, WithNumbers) == stem_of(output.name, WithNumbers);
}

bool one_names_state(const TensorInfo& input, const TensorInfo& output) {
  return names_state(input.name) || names_state(output.name);
}

}  // namespace

std::optional<Note> state_warning(const std::vector<TensorInfo>& inputs,
                                  const std::vector<TensorInfo>& outputs) {
  if (inputs.size() < 2) return std::nullopt;
  std::vector<TensorInfo> open = outputs;
  std::map<std::size_t, std::string> flags;  // By input.
  for (const auto are_alike : {have_one_stem<true>, have_one_stem<false>, one_names_state}) {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      // The first input is what the model works on, and may well come out in the same shape.
      if (flags.contains(i) || (i == 0 && !names_state(inputs[i].name))) continue;
      const auto fits = [&](const TensorInfo& output) {
        return have_one_shape(inputs[i], output) && are_alike(inputs[i], output);
      };
      // A model with one output may be a bare recurrent cell, but more often mixes two inputs.
      if (std::count_if(open.begin(), open.end(), fits) != 1 ||
          (outputs.size() == 1 && are_alike == one_names_state)) {
        continue;
      }
      const auto found = std::find_if(open.begin(), open.end(), fits);
      flags[i] = "--carry " + shell_word(found->name + "=" + inputs[i].name);
      open.erase(found);
    }
  }
  if (flags.empty() || flags.size() == inputs.size()) return std::nullopt;
  Words all;
  for (const auto& [input, flag] : flags) all.push_back(flag);
  return Note(Code::state_not_carried, {{"flags", join(all, " ")}});
}

}  // namespace nngauge
