#include "inputs/shapes.h"

#include <algorithm>
#include <charconv>

#include "base/codes.h"
#include "base/error.h"
#include "base/text.h"
#include "inputs/fit.h"
#include "tensor/arrange.h"
#include "tensor/layout.h"

namespace nngauge {
namespace {

std::vector<Shape> parse_list(std::string_view list) {
  const bool has_x = list.find_first_of("xX") != std::string_view::npos;
  if (!has_x && (list.starts_with("1,") || list.starts_with('['))) {
    fail(Code::shape_has_commas, {{"value", std::string(list)}});
  }
  std::vector<Shape> shapes;
  for (const std::string_view text : split(list, ',')) shapes.push_back(parse_shape(text));
  return shapes;
}

// The input that a shape with no NAME is for: the only one, or the only open one of its rank.
std::optional<std::size_t> unnamed_target(const std::vector<TensorInfo>& inputs,
                                          const ShapeSet& shapes) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const TensorInfo& input = inputs[i];
    const bool fits = !input.ranked || input.shape.size() == shapes.at("").size();
    if (inputs.size() == 1 || (fits && !is_static(input) && !shapes.contains(input.name))) {
      found.push_back(i);
    }
  }
  return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

void apply_shape(TensorInfo& input, const Shape& shape, Notes& notes) {
  if (!input.ranked) {
    input.shape = shape;
    input.ranked = true;
    return;
  }
  TensorInfo stated{.shape = shape};
  std::optional<Arrangement> plan;
  if (shape.size() == input.shape.size()) {
    plan = plan_arrangement(stated, input);
    if (!plan && is_static(input)) {
      stated.layout = picture_layout(stated);
      plan = plan_arrangement(
          stated, {.shape = Shape(shape.size(), dynamic_size), .layout = picture_layout(input)});
      notes.emplace_back(fmt::format("input '{}': the model states {}; the runtime is asked for {}",
                                     input.name, shape_text(input.shape), shape_text(plan->shape)));
    }
  }
  if (!plan) {
    fail(Code::shape_does_not_fit, {{"shape", shape_text(shape)},
                                    {"input", input.name},
                                    {"wanted", shape_text(input.shape)},
                                    {"example", example_sizes(input)}});
  }
  for (const std::string& step : plan->steps) {
    notes.emplace_back(fmt::format("input '{}': --shape read with {}", input.name, step));
  }
  input.shape = plan->shape;
}

// The first axis. Beside an input with an open batch, it is also the only axis of a vector, and the
// second of a recurrent state, [layers, batch, size].
std::optional<std::size_t> batch_axis(const TensorInfo& input,
                                      const std::vector<TensorInfo>& declared) {
  const bool batched = std::any_of(declared.begin(), declared.end(), [](const TensorInfo& other) {
    return other.shape.size() > 1 && other.shape[0] < 0;
  });
  if (batched && input.shape.size() == 3 && input.shape[0] > 1) return 1;
  return input.shape.size() > (batched ? 0 : 1) ? std::optional<std::size_t>(0) : std::nullopt;
}

}  // namespace

Shape parse_shape(std::string_view text) {
  const std::string lower = lower_case(trim(text));
  Shape shape;
  if (lower == "scalar") return shape;
  for (const std::string_view piece : split(lower, 'x')) {
    const std::string_view digits = trim(piece);
    const char* const end = std::to_address(digits.end());
    std::int64_t size = -1;
    if (std::from_chars(std::to_address(digits.begin()), end, size).ptr != end || size < 0) {
      fail(Code::bad_shape, {{"value", std::string(text)}});
    }
    shape.push_back(size);
  }
  element_count(shape);  // Refuses a shape past the limits.
  return shape;
}

void add_shapes(std::vector<ShapeSet>& sets, std::string_view flag) {
  const auto equals = flag.rfind('=');
  const std::string name(equals == std::string_view::npos ? "" : flag.substr(0, equals));
  if (sets[0].contains(name)) {
    fail("--shape {}: this input has a shape already. Give several as one comma list.", flag);
  }
  const std::vector<Shape> shapes = parse_list(flag.substr(equals + 1));
  if (sets.size() * shapes.size() > max_shape_sets) {
    fail("--shape makes more than {} combinations. Give fewer.", max_shape_sets);
  }
  for (const ShapeSet& set : std::exchange(sets, {})) {
    for (const Shape& shape : shapes) sets.emplace_back(set)[name] = shape;
  }
}

std::vector<TensorInfo> apply_shapes(std::vector<TensorInfo> inputs, const ShapeSet& shapes,
                                     bool follows, Notes& notes) {
  const auto unnamed = shapes.find("");
  const auto target = unnamed == shapes.end() ? std::nullopt : unnamed_target(inputs, shapes);
  if (unnamed != shapes.end() && !target && !follows && !inputs.empty()) {
    fail("--shape needs a name, since the model's inputs are {}. Write it as {}.",
         quoted_names(inputs), shape_example(inputs[0]));
  }
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    TensorInfo& input = inputs[i];
    if (!input.name.empty() && shapes.contains(input.name)) {
      apply_shape(input, shapes.at(input.name), notes);
    } else if (target == i &&
               (!follows || (input.ranked && input.shape.size() == unnamed->second.size()))) {
      apply_shape(input, unnamed->second, notes);
    }
  }
  return inputs;
}

TensorInfo close_shape(TensorInfo input, const std::vector<TensorInfo>& declared, Notes& notes) {
  if (!input.ranked) {
    fail(Code::no_shape, {{"input", input.name}, {"example", example_sizes(input)}});
  }
  const std::string stated = shape_text(input.shape);
  if (const auto axis = batch_axis(input, declared); axis && input.shape[*axis] < 0) {
    input.shape[*axis] = 1;
    notes.emplace_back(fmt::format(
        "input '{}': the batch axis of {} is taken as 1; --shape sets it", input.name, stated));
  }
  if (!is_static(input)) {
    fail(Code::open_size,
         {{"input", input.name}, {"shape", stated}, {"example", example_sizes(input)}});
  }
  return input;
}

}  // namespace nngauge
