// A runtime as an app would use it: one thread, fp32, one float input, and no check of any error.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

struct Task {
  std::string model;
  std::string input_name;
  std::vector<std::int64_t> shape;
  std::vector<float> input;
  std::vector<std::string> output_names;
  bool on_gpu = false;  // For ncnn and TFLite, on the adapter that each prefers.
};

// Sets the input, runs, and gives the first value of the first output.
using Inference = std::function<float()>;

// Loads the model, and hands `use` the way to run it.
void with_runtime(Task& task, const std::function<void(const Inference&)>& use);
