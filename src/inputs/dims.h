// What `--dim` states: sizes by the names that an ONNX file gives them.
#pragma once

#include <set>
#include <span>

#include "inputs/shapes.h"
#include "tensor/model_info.h"

namespace nngauge {

struct InputSettings;
struct Model;
struct SampleSet;

using Dims = std::map<std::string, std::int64_t>;

// Multiplies `sets`, which starts as one empty set, by one --dim. The last changes fastest.
void add_dims(std::vector<Dims>& sets, std::string_view flag);

// Multiplies the set's lists of shapes and of sizes, and finds out whose names each model goes by.
// A name that no model has is a UserError. `reference` may be null.
void settle_dims(SampleSet& set, std::span<const Model> models, const Model* reference);

// The model's inputs with all that --shape and --dim state. `follows` is as for apply_shapes.
std::vector<TensorInfo> stated_inputs(const SampleSet& set, const Model& model,
                                      std::size_t shape_set, bool follows, Notes& notes);

// Those of the sizes that take effect in the model.
Dims dims_of(const SampleSet& set, const Model& model, std::size_t shape_set);

// Adds the sizes that one of the model's inputs was given, where `dims` lacks their names.
void learn_dims(Dims& dims, const ModelInfo& model, const TensorInfo& input);

// Closes those open sizes of the input that follow from `dims`.
void apply_dims(TensorInfo& input, const ModelInfo& model, const Dims& dims);

// The names in the input's open sizes. `past + 1` holds the name `past`.
std::set<std::string> open_names(const TensorInfo& input, const ModelInfo& model);

}  // namespace nngauge
