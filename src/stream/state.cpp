#include "stream/state.h"

#include <algorithm>

#include "base/error.h"
#include "inputs/fit.h"
#include "tensor/convert.h"

namespace nngauge {
namespace {

using Infos = std::vector<TensorInfo>;

std::optional<std::size_t> index_of(const Infos& infos, const std::string& name) {
  const auto found = std::find_if(infos.begin(), infos.end(),
                                  [&](const TensorInfo& info) { return info.name == name; });
  if (found == infos.end()) return std::nullopt;
  return static_cast<std::size_t>(found - infos.begin());
}

std::optional<std::size_t> own_output(const Ends& own, const Ends& leader, const std::string& name,
                                      const NameMap& map) {
  for (const TensorPair pair : pair_tensors(own.outputs, leader.outputs, map, "output").pairs) {
    if (leader.outputs[pair.reference].name == name) return pair.own;
  }
  return std::nullopt;
}

std::optional<std::size_t> state_input(const Ends& ends, std::size_t nth,
                                       const std::string& output) {
  for (const auto& [name, input] : ends.states) {
    if (name == output && nth-- == 0) return input;
  }
  return std::nullopt;
}

// From each form to the next. A move that undoes the last one takes it away.
std::optional<std::vector<Transposition>> moves_along(const Infos& forms) {
  std::vector<Transposition> moves;
  for (std::size_t i = 1; i < forms.size(); ++i) {
    const auto plan = plan_arrangement(forms[i - 1], forms[i]);
    if (!plan) return std::nullopt;
    const Transposition move = plan->transposition.value_or(Transposition());
    if (move.rows <= 1 || move.columns <= 1) continue;
    if (!moves.empty() && moves.back().rows == move.columns && moves.back().columns == move.rows) {
      moves.pop_back();
    } else {
      moves.push_back(move);
    }
  }
  return moves;
}

std::string carry_text(const Carry& carry, const TensorInfo& output, const TensorInfo& input) {
  std::string text = fmt::format("output '{}' is fed back to input '{}'", output.name, input.name);
  const bool converts = output.dtype != input.dtype || output.quantisation != input.quantisation;
  if (!carry.moves.empty()) {
    text += fmt::format(", with its axes moved from {} to {}", shape_text(output.shape),
                        shape_text(input.shape));
  } else if (output.shape != input.shape) {
    text += fmt::format(", with its values in the same order from {} to {}",
                        shape_text(output.shape), shape_text(input.shape));
  }
  if (converts)
    text += fmt::format(", converted from {} to {}", type_text(output), type_text(input));
  return converts || !carry.moves.empty() ? text + "; an app must do that too" : text;
}

}  // namespace

std::vector<Carry> plan_carries(const Ends& own, const Ends& leader, const NameMap& carries,
                                const NameMap& map, Notes& notes) {
  std::vector<Carry> planned;
  std::map<std::string, std::size_t> uses;  // One output may feed several inputs.
  for (const auto& [output_name, input_name] : carries) {
    const std::size_t nth = uses[output_name]++;
    const auto input = state_input(own, nth, output_name);
    if (!input) {
      notes.emplace_back(fmt::format("it has no input for '{}', so '{}' is not fed back to it",
                                     input_name, output_name));
      continue;
    }
    const TensorInfo& to = own.inputs[*input];
    const auto output = own_output(own, leader, output_name, map);
    if (!output) {
      fail(
          "--carry {}={}: none of its outputs {} is '{}', so input '{}' cannot be fed. Say which "
          "is with --map.",
          output_name, input_name, quoted_names(own.outputs), output_name, to.name);
    }
    const TensorInfo& from = own.outputs[*output];
    Infos forms{from, to};
    if (const auto theirs = state_input(leader, nth, output_name); theirs && &own != &leader) {
      forms.insert(
          forms.begin() + 1,
          {leader.outputs[index_of(leader.outputs, output_name).value()], leader.inputs[*theirs]});
    }
    auto moves = moves_along(forms);
    if (!moves) {
      fail(
          "--carry {}={}: output '{}' is {}, which does not fit input '{}', which is {}. State "
          "must "
          "keep its size from step to step; a cache that grows cannot be carried.",
          output_name, input_name, from.name, shape_text(from.shape), to.name,
          shape_text(to.shape));
    }
    planned.push_back({*output, *input, std::move(*moves)});
    notes.emplace_back(carry_text(planned.back(), from, to));
  }
  return planned;
}

}  // namespace nngauge
