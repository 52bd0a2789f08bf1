#include "benchmark/dumped_sounds.h"

#include <algorithm>

#include "accuracy/values.h"
#include "base/error.h"
#include "tensor/stack.h"

namespace nngauge {
namespace {

constexpr int usual_rate = 16000;

// The steps follow each other along the longest axis of one.
Tensor end_to_end(const std::vector<Tensor>& steps) {
  TensorInfo info = steps.at(0).info;
  Shape& shape = info.shape;
  const auto axis = std::max_element(shape.rbegin(), shape.rend()).base() - 1;
  const std::size_t rows = element_count({shape.begin(), axis});
  const std::size_t row_bytes = steps[0].data.size() / rows;
  *axis *= std::ssize(steps);
  std::vector<std::byte> values;
  for (std::size_t row = 0; row < rows; ++row) {
    for (const Tensor& step : steps) {
      const auto piece = step.data.span().subspan(row * row_bytes, row_bytes);
      values.insert(values.end(), piece.begin(), piece.end());
    }
  }
  return {info, Bytes::own(std::move(values))};
}

std::vector<Tensor> first_steps(std::vector<Tensor> stacks) {
  for (Tensor& stack : stacks) stack = step_of(stack, 0);
  return stacks;
}

std::optional<Aligned> align_steps(const Tensor& references, const Tensor& outputs) {
  std::array<std::vector<Tensor>, 2> sides;
  if (references.info.shape[0] != outputs.info.shape[0]) return std::nullopt;
  for (std::size_t step = 0; std::cmp_less(step, references.info.shape[0]); ++step) {
    const auto pair = align(step_of(references, step), step_of(outputs, step));
    if (!pair) return std::nullopt;
    sides[0].push_back(pair->reference);
    sides[1].push_back(pair->output);
  }
  return Aligned{end_to_end(sides[0]), end_to_end(sides[1])};
}

Tensor difference_of(const Aligned& pair) {
  const bool of_levels = !holds_real_values(pair.reference.info);
  std::vector<float> values;
  for_each_place(pair, [&](double reference, double output) {
    values.push_back(static_cast<float>((output - reference) / (of_levels ? 32768 : 1)));
  });
  return {{.shape = pair.reference.info.shape}, Bytes::own(std::move(values))};
}

}  // namespace

bool is_audio(const Task* task) {
  return task != nullptr && task->settings.kind == TaskKind::audio;
}

std::vector<DumpedSound> sounds_to_dump(const CheckedSample& sample, const Task& task,
                                        const NameMap& map, std::optional<int> rate, Notes& notes) {
  if (sample.references.empty()) return {};
  const bool of_steps = sample.scene.step.has_value();
  CheckedSample one = sample;
  if (of_steps) {
    one.references = first_steps(sample.references);
    one.outputs = first_steps(sample.outputs);
  }
  const std::string read = outputs_read_by(task, one).at(0);
  const Pairing pairing =
      pair_tensors(infos_of(one.outputs), infos_of(one.references), map, "output");
  for (const TensorPair pair : pairing.pairs) {
    const Tensor& reference = sample.references[pair.reference];
    const Tensor& output = sample.outputs[pair.own];
    if (reference.info.name != read) continue;
    const auto both = of_steps ? align_steps(reference, output) : align(reference, output);
    if (!both) return {};
    const int hz = rate.value_or(usual_rate);
    add_once(notes, fmt::format("the dump's WAV files are at {} Hz; --rate states that", hz));
    const std::string& name = output.info.name;
    return {{name, both->output, hz},
            {name + "_reference", both->reference, hz},
            {name + "_difference", difference_of(*both), hz}};
  }
  return {};
}

}  // namespace nngauge
