#include "inputs/tensor_source.h"

#include "base/error.h"
#include "inputs/dump.h"
#include "inputs/sound.h"
#include "inputs/tensor_file.h"
#include "os/folder.h"
#include "tensor/arrange.h"
#include "tensor/convert.h"

namespace nngauge {

namespace fs = std::filesystem;

namespace {

std::vector<Tensor> read_source(const TensorSource& given, Notes& notes, PictureUse& use) {
  const TensorInfo wanted{.name = "tensor",
                          .dtype = given.wanted.dtype.value_or(DType::float32),
                          .shape = given.wanted.shape.value_or(Shape{}),
                          .ranked = given.wanted.shape.has_value()};
  if (const auto& generator = given.source.generator) {
    if (!wanted.ranked)
      fail("{} needs a shape. Add one, such as --shape 1x3x224x224.", given.source.text);
    const Generated generated = generate(*generator, wanted, given.seed, 0);
    notes.emplace_back(generated.description);
    return {convert(generated.tensor, wanted).tensor};
  }
  const fs::path path = find_dumped_case(given.source.text);
  if (os::is_folder(path)) {
    if (!is_bundle(path)) fail("{}: this folder is no dump. Name a file in it.", given.source.text);
    std::vector<Tensor> tensors = read_bundle(path, Side::input, {}).tensors;
    for (const Tensor& output : read_bundle(path, Side::output, {}).tensors)
      tensors.push_back(output);
    return tensors;
  }
  if (known_kind(path) == FileKind::image && wanted.ranked) {
    Feed feed;
    const Tensor picture = read_picture(path, wanted, given.image, feed);
    add_all(notes, feed.notes);
    use = feed.pictures;
    return {picture};
  }
  if (known_kind(path) == FileKind::sound) {
    const Sound sound(path, wanted, given.wanted.rate);
    notes.emplace_back(sound.steps());
    return {sound.whole()};
  }
  if (states_type(path)) return read_typed(path, notes);
  TensorInfo stored = wanted;
  stored.dtype = given.raw_dtype.value_or(wanted.dtype);
  return {read_tensor(path, stored, notes)};
}

Tensor as_wanted(Tensor tensor, const TensorSource& given, Notes& notes) {
  const auto& [dtype, shape, rate] = given.wanted;
  tensor.info.ranked = true;
  if (shape && tensor.info.shape != *shape) {
    if (element_count(*shape) != value_count(tensor)) {
      fail("{}: it holds {} values, but --shape {} needs {}. Nothing is padded or cut.",
           given.source.text, value_count(tensor), shape_text(*shape), element_count(*shape));
    }
    const auto arranged = arrange(tensor, {.shape = *shape});
    if (arranged) notes.insert(notes.end(), arranged->steps.begin(), arranged->steps.end());
    if (arranged) tensor = arranged->tensor;
    if (!arranged) notes.emplace_back("reshaped, with the values in the same order");
    tensor.info.shape = *shape;
  }
  if (!dtype || tensor.info.dtype == *dtype) return tensor;
  const Converted converted = convert(tensor, {.dtype = *dtype});
  notes.insert(notes.end(), converted.steps.begin(), converted.steps.end());
  return converted.tensor;
}

}  // namespace

std::vector<Tensor> read_as_wanted(const TensorSource& source, Notes& notes) {
  PictureUse use;
  std::vector<Tensor> tensors = read_source(source, notes, use);
  refuse_unused(source.image, use);
  for (Tensor& tensor : tensors) tensor = as_wanted(std::move(tensor), source, notes);
  return tensors;
}

}  // namespace nngauge
