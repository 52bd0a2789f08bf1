// Which files or subfolders of a folder are its samples.
#pragma once

#include "inputs/samples.h"

namespace nngauge {

// ONNX's test sets, or else subfolders where the folder has no tensor file of its own.
Paths sample_folders(const TensorFolder& listing);

// `inputs` tell a subfolder that is one sample from one that sorts many, as by their class.
Paths find_samples(const ListedSource& source, Side side, const std::vector<TensorInfo>& inputs,
                   Notes& notes);

}  // namespace nngauge
