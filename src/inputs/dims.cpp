#include "inputs/dims.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/codes.h"
#include "base/text.h"
#include "inputs/samples.h"
#include "models/model.h"
#include "tensor/arrange.h"

namespace nngauge {
namespace {

std::optional<std::int64_t> size_in(std::string_view text) {
  std::int64_t size = -1;
  const char* const end = std::to_address(text.end());
  const bool is_whole = std::from_chars(std::to_address(text.begin()), end, size).ptr == end;
  return is_whole && size >= 0 && std::cmp_less_equal(size, max_elements) ? std::optional(size)
                                                                          : std::nullopt;
}

// Exporters name a size by a formula too, as in `past_sequence_length + 1`. This splits one at its
// last operator of the lowest rank. A dash with no space beside it is part of a name.
struct Formula {
  std::string_view left;
  char sign = 0;
  std::string_view right;
};
std::optional<Formula> formula_in(std::string_view name) {
  constexpr std::size_t longest = 200;
  if (name.size() > longest || name.find('(') != std::string_view::npos) return std::nullopt;
  using Signs = std::array<std::string_view, 2>;
  for (const Signs& signs : {Signs{"+", " - "}, Signs{"*", "//"}}) {
    std::optional<Formula> last;
    for (const std::string_view sign : signs) {
      const std::size_t at = name.rfind(sign);
      if (at == std::string_view::npos || (last && at < last->left.size())) continue;
      last = {name.substr(0, at), trim(sign)[0], name.substr(at + sign.size())};
    }
    if (last) return last;
  }
  return std::nullopt;
}

std::optional<double> value_of(std::string_view name, const Dims& dims) {
  name = trim(name);
  const auto found = dims.find(std::string(name));
  if (const auto size = found != dims.end() ? found->second : size_in(name))
    return static_cast<double>(*size);
  const auto formula = formula_in(name);
  const auto left = formula ? value_of(formula->left, dims) : std::nullopt;
  const auto right = formula ? value_of(formula->right, dims) : std::nullopt;
  if (!formula || !left || !right) return std::nullopt;
  if (formula->sign == '*') return *left * *right;
  if (formula->sign == '/') return std::floor(*left / *right);
  return formula->sign == '+' ? *left + *right : *left - *right;
}

void add_names(std::string_view name, std::set<std::string>& names) {
  if (const auto formula = formula_in(name)) {
    add_names(formula->left, names);
    add_names(formula->right, names);
  } else if (!trim(name).empty() && !size_in(trim(name))) {
    names.emplace(trim(name));
  }
}

// One for each axis, or none.
std::span<const std::string> axis_names(const TensorInfo& input, const ModelInfo& model) {
  const auto found = model.size_names.find(input.name);
  if (found == model.size_names.end() || found->second.size() != input.shape.size()) return {};
  return found->second;
}

// Whether --dim NAME sets a size of these inputs. A whole formula serves as a name too.
bool has_size(const std::vector<TensorInfo>& inputs, const ModelInfo& model,
              const std::string& name) {
  return std::any_of(inputs.begin(), inputs.end(), [&](const TensorInfo& input) {
    const auto names = axis_names(input, model);
    return open_names(input, model).contains(name) ||
           (!is_static(input) && std::count(names.begin(), names.end(), name) > 0);
  });
}

// The likeliest source of a port, among the models that name their sizes.
const Model* source_of(const Model& port, const std::vector<const Model*>& named) {
  const auto& inputs = port.info.inputs;
  const auto is_sibling = [&](const Model* other) {
    return model_stem(other->path) == model_stem(port.path);
  };
  const auto has_its_inputs = [&](const Model* other) {
    const auto names = other->end_names();
    return std::all_of(inputs.begin(), inputs.end(),
                       [&](const TensorInfo& input) { return names.contains(input.name); });
  };
  auto found = std::find_if(named.begin(), named.end(), is_sibling);
  if (found != named.end()) return *found;
  if (std::all_of(inputs.begin(), inputs.end(), is_static)) return nullptr;
  found =
      named.size() == 1 ? named.begin() : std::find_if(named.begin(), named.end(), has_its_inputs);
  return found != named.end() ? *found : nullptr;
}

// The reference, under "", also serves ports that are made later. The model itself if none does.
const Model& namer_of(const SampleSet& set, const Model& model) {
  auto found = set.size_namers.find(model.path);
  if (found == set.size_namers.end()) found = set.size_namers.find("");
  return found != set.size_namers.end() && found->second != nullptr ? *found->second : model;
}

// Drops the names that are for other networks.
void check_dim_names(InputSettings& settings, const std::vector<const Model*>& named) {
  for (const auto& entry : Dims(settings.dim_sets[0])) {
    const std::string& name = entry.first;
    const auto has_it = [&](const Model* one) {
      return has_size(one->info.inputs, one->info, name);
    };
    if (std::any_of(named.begin(), named.end(), has_it)) continue;
    if (!settings.shared_dims.contains(name)) {
      std::set<std::string> known;
      for (const Model* model : named) {
        for (const TensorInfo& input : model->info.inputs)
          known.merge(open_names(input, model->info));
      }
      if (known.empty()) fail(Code::no_size_names, {{"name", name}});
      fail(Code::no_such_dim,
           {{"name", name}, {"names", join({known.begin(), known.end()}, ", ")}});
    }
    for (Dims dims : std::exchange(settings.dim_sets, {})) {
      dims.erase(name);
      if (std::count(settings.dim_sets.begin(), settings.dim_sets.end(), dims) == 0)
        settings.dim_sets.push_back(std::move(dims));
    }
  }
}

// A port that states whole sizes may still take others, so its runtime is asked, as by --shape.
void take_sizes(TensorInfo& input, const TensorInfo& source, bool follows, Notes& notes) {
  const bool fits = plan_arrangement(source, input).has_value();
  // One that follows gets its sizes with its values.
  if (is_static(input) ? fits : follows) return;
  input = apply_shapes({input}, {{"", source.shape}}, false, notes)[0];
}

}  // namespace

void add_dims(std::vector<Dims>& sets, std::string_view flag) {
  const auto equals = flag.rfind('=');
  const std::string name(equals == std::string_view::npos ? "" : trim(flag.substr(0, equals)));
  std::vector<std::int64_t> sizes;
  for (const std::string_view piece : split(flag.substr(equals + 1), ',')) {
    const auto size = size_in(trim(piece));
    if (name.empty() || !size) {
      fail("--dim {}: write NAME=N or NAME=N,N with whole sizes, such as sequence_length=16,64.",
           flag);
    }
    if (std::count(sizes.begin(), sizes.end(), *size) == 0) sizes.push_back(*size);
    if (sets.size() * sizes.size() > max_shape_sets)
      fail("--dim makes more than {} combinations. Give fewer.", max_shape_sets);
  }
  if (sets[0].contains(name))
    fail("--dim {}: this name has a size already. Give several as one comma list.", flag);
  for (const Dims& set : std::exchange(sets, {})) {
    for (const std::int64_t size : sizes) sets.emplace_back(set)[name] = size;
  }
}

void settle_dims(SampleSet& set, std::span<const Model> models, const Model* reference) {
  std::vector<const Model*> named;
  bool all_read = reference == nullptr || !reference->failure;
  const bool leads = reference != nullptr && !reference->info.size_names.empty();
  if (leads) named.push_back(reference);
  for (const Model& model : models) {
    all_read = all_read && !model.failure;
    if (!model.info.size_names.empty()) named.push_back(&model);
  }
  InputSettings& settings = set.settings;
  // A model that cannot be read may be the one that is meant, and has the better error.
  if (all_read) check_dim_names(settings, named);
  if (reference != nullptr && !reference->is_onnx())
    set.size_namers[reference->path] = source_of(*reference, named);
  if (leads) set.size_namers[""] = reference;
  for (const Model& model : models) {
    if (!leads && !model.is_onnx()) set.size_namers[model.path] = source_of(model, named);
  }

  if (settings.shape_sets.size() * settings.dim_sets.size() > max_shape_sets)
    fail("--shape and --dim make more than {} combinations. Give fewer.", max_shape_sets);
  const std::vector<Dims> dim_sets = std::exchange(settings.dim_sets, {});
  for (const ShapeSet& shapes : std::exchange(settings.shape_sets, {})) {
    settings.shape_sets.insert(settings.shape_sets.end(), dim_sets.size(), shapes);
    settings.dim_sets.insert(settings.dim_sets.end(), dim_sets.begin(), dim_sets.end());
  }
}

std::vector<TensorInfo> stated_inputs(const SampleSet& set, const Model& model,
                                      std::size_t shape_set, bool follows, Notes& notes) {
  const Dims& dims = set.settings.dim_sets.at(shape_set);
  std::vector<TensorInfo> inputs =
      apply_shapes(model.info.inputs, set.settings.shape_sets.at(shape_set), follows, notes);
  for (TensorInfo& input : inputs) apply_dims(input, model.info, dims);
  const Model& namer = namer_of(set, model);
  if (dims.empty() || model.is_onnx() || namer.path == model.path) return inputs;

  Notes unused;
  const std::vector<TensorInfo> sources = stated_inputs(set, namer, shape_set, false, unused);
  for (const TensorPair pair : pair_tensors(inputs, sources, set.settings.map, "input").pairs) {
    const bool is_set = sources[pair.reference] != namer.info.inputs[pair.reference];
    if (is_set && inputs[pair.own] == model.info.inputs[pair.own])
      take_sizes(inputs[pair.own], sources[pair.reference], follows, notes);
  }
  return inputs;
}

Dims dims_of(const SampleSet& set, const Model& model, std::size_t shape_set) {
  const ModelInfo& named = namer_of(set, model).info;
  Notes unused;
  std::vector<TensorInfo> open = named.inputs;
  try {
    open = apply_shapes(open, set.settings.shape_sets.at(shape_set), true, unused);
  } catch (const UserError&) {
    return {};  // It is the case's error.
  }
  Dims dims = set.settings.dim_sets.at(shape_set);
  std::erase_if(dims, [&](const auto& dim) { return !has_size(open, named, dim.first); });
  return dims;
}

void learn_dims(Dims& dims, const ModelInfo& model, const TensorInfo& input) {
  const auto names = axis_names(input, model);
  for (std::size_t axis = 0; axis < names.size(); ++axis) {
    if (!names[axis].empty()) dims.emplace(names[axis], input.shape[axis]);
  }
}

void apply_dims(TensorInfo& input, const ModelInfo& model, const Dims& dims) {
  const auto names = axis_names(input, model);
  for (std::size_t axis = 0; axis < names.size(); ++axis) {
    const auto size = input.shape[axis] < 0 ? value_of(names[axis], dims) : std::nullopt;
    if (!size) continue;
    if (std::isnan(*size) || *size < 0 || *size > static_cast<double>(max_elements)) {
      fail("input '{}': its size '{}' comes to {}. Give --dim other sizes.", input.name,
           names[axis], *size);
    }
    input.shape[axis] = static_cast<std::int64_t>(*size);
  }
}

std::set<std::string> open_names(const TensorInfo& input, const ModelInfo& model) {
  std::set<std::string> found;
  const auto names = axis_names(input, model);
  for (std::size_t axis = 0; axis < names.size(); ++axis) {
    if (input.shape[axis] < 0) add_names(names[axis], found);
  }
  return found;
}

}  // namespace nngauge
