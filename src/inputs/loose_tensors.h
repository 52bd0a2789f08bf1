// Tensors that are read with no model to say what they are, for `compare` and `tensor`.
#pragma once

#include "inputs/settings.h"

namespace nngauge {

// --dtype and --shape: what raw and text files cannot say about themselves.
struct TensorHint {
  std::optional<DType> dtype;
  std::optional<Shape> shape;
  std::optional<int> rate;  // --rate, to which sounds are resampled.
};

// One path for each operand.
struct OperandSample {
  std::string name;  // Empty if it is the only one.
  std::vector<std::string> paths;
};

// The operands themselves, unless they are dumps of all samples; those must hold as many. With
// `files_are_samples`, folders of equally named files that all have one shape hold samples too.
std::vector<OperandSample> list_operand_samples(const std::vector<std::string>& paths,
                                                bool files_are_samples);

struct LooseTensors {
  std::vector<Tensor> tensors;
  Notes notes;
};

// The tensors of each path, which is a file, a dump or another folder of tensor files. Where the
// hint is silent, a raw or text file is read as its counterpart in another path.
std::vector<LooseTensors> read_operands(const std::vector<std::string>& paths,
                                        const TensorHint& hint);

// None unless the path is a dump.
std::vector<Tensor> dumped_inputs(const std::string& path);

}  // namespace nngauge
