#include "param.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <fstream>
#include <iterator>
#include <optional>
#include <string_view>
#include <unordered_map>

#include "binary_param.h"
#include "nngauge/values.hpp"

namespace ncnn_backend {
namespace {

constexpr std::string_view kMagic = "7767517";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kSpaces = " \t\r\n";
constexpr int kBatchesId = 15;  // Of an Input layer, which has no use for it.

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0;;) {
    const std::size_t start = text.find_first_not_of(separators, end);
    if (start == std::string_view::npos) return parts;
    end = text.find_first_of(separators, start);
    parts.push_back(text.substr(start, end - start));
  }
}

std::optional<int> to_int(std::string_view text) {
  int value = 0;
  const char* const end = std::to_address(text.end());
  const auto parsed = std::from_chars(std::to_address(text.begin()), end, value);
  if (parsed.ec != std::errc() || parsed.ptr != end) return std::nullopt;
  return value;
}

// Looks at the start first, so that a large file of another kind is not read whole.
std::string read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw nng::Error("the file cannot be opened");
  std::array<char, 256> start{};
  file.read(start.data(), start.size());
  std::string text(start.data(), static_cast<std::size_t>(file.gcount()));
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  const auto words = split(text, kSpaces);
  if (words.empty()) throw nng::Error("the file is empty; copy or convert the model again");
  if (words.front() != kMagic && !is_binary_param(text)) {
    throw nng::Error(
        "this is not an ncnn .param file, which starts with 7767517; if it is in ncnn's oldest "
        "form, convert the model again with pnnx");
  }
  return text.append(std::istreambuf_iterator<char>(file), {});
}

class GraphReader {
 public:
  explicit GraphReader(Param& param) : param_(param) {}

  // type name bottom_count top_count bottoms... tops... id=value...
  void add_layer(const std::vector<std::string_view>& words) {
    const int bottoms = words.size() < 4 ? -1 : to_int(words[2]).value_or(-1);
    const int tops = words.size() < 4 ? -1 : to_int(words[3]).value_or(-1);
    if (bottoms < 0 || tops < 0 || words.size() < std::size_t{4} + bottoms + tops) throw cut_off();
    Layer layer{std::string(words[0]), std::string(words[1])};
    auto word = words.begin() + 4;
    for (int i = 0; i < bottoms; ++i) layer.bottoms.push_back(read_blob(layer, *word++));
    for (int i = 0; i < tops; ++i) layer.tops.push_back(write_blob(*word++));
    for (; word != words.end(); ++word) {
      const std::size_t equals = word->find('=');
      const auto id = to_int(word->substr(0, equals));
      if (!id) continue;  // The rest of a quoted text.
      if (equals == std::string_view::npos || equals + 1 == word->size()) throw cut_off();
      layer.values[*id] = word->substr(equals + 1);
    }
    param_.layers.push_back(std::move(layer));
  }

 private:
  [[nodiscard]] int layer_index() const { return static_cast<int>(param_.layers.size()); }

  [[nodiscard]] nng::Error cut_off() const {
    return nng::Error("the line of layer " + std::to_string(layer_index() + 1) +
                      " is truncated or damaged; copy or convert the model again");
  }

  int read_blob(const Layer& layer, std::string_view name) {
    const auto found = by_name_.find(name);
    if (found == by_name_.end()) {
      throw nng::Error("layer '" + layer.name + "' reads '" + std::string(name) +
                       "', which no earlier layer writes; convert the model again");
    }
    Blob& blob = param_.blobs[found->second];
    // ncnn frees a blob once a layer has read it, so only a constant can have a second reader.
    const bool shared = blob.reader >= 0 && blob.reader != layer_index();
    if (shared && param_.layers[blob.writer].type != "MemoryData") {
      throw nng::Error("two layers read '" + blob.name + "'; ncnn needs a Split layer there");
    }
    blob.reader = layer_index();
    return found->second;
  }

  int write_blob(std::string_view name) {
    const int index = static_cast<int>(param_.blobs.size());
    by_name_.emplace(name, index);
    param_.blobs.push_back({std::string(name), layer_index()});
    return index;
  }

  Param& param_;
  std::unordered_map<std::string_view, int> by_name_;
};

// pnnx numbers a model's inputs and outputs in its order, but writes them in the order of use.
void sort_by_number(const Param& param, std::string_view prefix, std::vector<int>& blobs) {
  const auto number = [&](int blob) {
    const std::string_view name = param.blobs[blob].name;
    return name.starts_with(prefix) ? to_int(name.substr(prefix.size())) : std::nullopt;
  };
  if (!std::all_of(blobs.begin(), blobs.end(), [&](int b) { return number(b).has_value(); }))
    return;
  std::sort(blobs.begin(), blobs.end(), [&](int a, int b) { return number(a) < number(b); });
}

// For each input and output: its blob, the axis of its batch or -1, and the number of samples.
void read_batches(Param& param) {
  if (param.layers.front().type != "Input") return;
  const std::vector<int> all = param.layers.front().integers(kBatchesId);
  for (std::size_t i = 0; i + 2 < all.size(); i += 3) {
    if (all[i] < 0 || all[i] >= std::ssize(param.blobs)) continue;
    param.blobs[all[i]].batch =
        all[i + 1] < 0 ? Batch{} : Batch{all[i + 1], std::max(all[i + 2], 1)};
  }
}

void find_ends(Param& param) {
  for (int i = 0; i < static_cast<int>(param.blobs.size()); ++i) {
    if (param.layers[param.blobs[i].writer].type == "Input") {
      param.inputs.push_back(i);
    } else if (param.blobs[i].reader < 0) {
      param.outputs.push_back(i);
    }
  }
  if (param.outputs.empty()) throw nng::Error("the model has no layer that gives an output");
  sort_by_number(param, "in", param.inputs);
  sort_by_number(param, "out", param.outputs);
}

}  // namespace

int Layer::integer(int id, int fallback) const {
  const auto found = values.find(id);
  return found == values.end() ? fallback : to_int(found->second).value_or(fallback);
}

std::vector<int> Layer::integers(int id) const {
  // The older spelling of an array has an id of its own, and starts with the length.
  const auto counted = values.find(kArrayIds - id);
  const auto found = counted != values.end() ? counted : values.find(id);
  if (found == values.end()) return {};
  std::vector<int> numbers;
  for (const auto part : split(found->second, ",")) numbers.push_back(to_int(part).value_or(0));
  if (found == counted && !numbers.empty()) numbers.erase(numbers.begin());
  return numbers;
}

Param read_param(const std::string& path) {
  std::string content = read_file(path);
  Param param{.binary = is_binary_param(content)};
  const std::string text = param.binary ? binary_param_as_text(content) : content;
  GraphReader reader(param);
  std::vector<std::string_view> header;  // The magic number, then how many layers and blobs.
  for (const std::string_view line : split(text, "\r\n")) {
    const auto words = split(line, kSpaces);
    if (words.empty()) continue;
    param.text.append(words.front().begin(), words.back().end()) += '\n';
    if (header.size() < 3) {
      header.insert(header.end(), words.begin(), words.end());
    } else {
      reader.add_layer(words);
    }
  }
  if (header.size() != 3 || !to_int(header[1]) || !to_int(header[2])) {
    throw nng::Error("the file is truncated or damaged: its second line must hold two counts");
  }
  const int layers = static_cast<int>(param.layers.size());
  const int blobs = static_cast<int>(param.blobs.size());
  if (layers != to_int(header[1]) || blobs > to_int(header[2])) {
    throw nng::Error("the file is truncated or was edited: its second line says " +
                     std::string(header[1]) + " layers and " + std::string(header[2]) +
                     " blobs, but it has " + std::to_string(layers) + " and " +
                     std::to_string(blobs));
  }
  find_ends(param);
  read_batches(param);
  if (param.binary) param.text = std::move(content);
  return param;
}

}  // namespace ncnn_backend
