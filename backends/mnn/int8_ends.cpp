#include "int8_ends.h"

#include <algorithm>
#include <map>

#include "operator_names.h"
#include "schema.h"

namespace mnn_backend {
namespace {

using namespace schema;

bool is_one_of(const std::string& type, std::initializer_list<std::string_view> types) {
  return std::find(types.begin(), types.end(), type) != types.end();
}

// For each 8-bit tensor, the inputs and the outputs of quantised operators that it is made of.
using Origins = std::map<int, std::set<int>>;

std::set<int> read_by(const FlatTable& op, const Origins& origins) {
  std::set<int> read;
  for (const int index : op.numbers<int>(kOpInputs)) {
    if (const auto found = origins.find(index); found != origins.end())
      read.insert(found->second.begin(), found->second.end());
  }
  return read;
}

bool overlap(const std::set<int>& some, const std::set<int>& others) {
  return std::any_of(some.begin(), some.end(), [&](int one) { return others.contains(one); });
}

}  // namespace

Int8Ends find_int8_ends(const FlatTable& net, const std::set<std::string>& inputs) {
  const auto names = net.texts(kNetTensorNames);
  Origins origins;
  std::set<int> from_inputs;
  std::set<int> shifted;
  std::set<int> cast;
  Int8Ends ends;
  for (const FlatTable& op : net.tables(kNetOperators)) {
    const std::string type = operator_name(op.scalar<int>(kOpType));
    std::set<int> read = read_by(op, origins);
    const bool is_quantised = type.find("Int8") != std::string::npos;
    if (is_quantised) shifted.insert(read.begin(), read.end());
    if (type == "Cast") cast.insert(read.begin(), read.end());
    if (is_one_of(type, {"Convolution", "ConvolutionDepthwise"})) {
      ends.feeds_float_convolution |= overlap(read, from_inputs);
      continue;
    }
    if (is_one_of(type, {"Int8ToFloat", "Cast", "Shape", "Size", "Rank", "ArgMax", "ArgMin"}))
      continue;
    for (const int index : op.numbers<int>(kOpOutputs)) {
      const bool is_own_input = is_input(op) && inputs.contains(std::string(names[index]));
      if (is_own_input) from_inputs.insert(index);
      if (is_quantised) shifted.insert(index);
      if (is_quantised || is_own_input) read = {index};
      if (!read.empty()) origins[index] = read;
    }
  }
  for (const auto& [index, own] : origins) {
    if (overlap(own, shifted)) ends.shifted.emplace(names[index]);
  }
  ends.is_cast = overlap(cast, shifted);
  return ends;
}

void flip_int8(const void* values, std::size_t count, std::vector<unsigned char>& flipped) {
  const auto* const bytes = static_cast<const unsigned char*>(values);
  flipped.resize(count);
  std::transform(bytes, bytes + count, flipped.begin(),
                 [](unsigned char byte) { return byte ^ 0x80U; });
}

}  // namespace mnn_backend
