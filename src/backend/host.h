// The core's side of the plug-in interface: hears what a plug-in says and keeps it as values.
#pragma once

#include <functional>
#include <set>

#include "base/error.h"
#include "nngauge/plugin.h"
#include "result/effects.h"
#include "result/runtime_info.h"
#include "tensor/model_info.h"

namespace nngauge {

// A file or folder that a runtime wrote.
struct Artifact {
  std::string kind;
  std::string path;
};

// An option that may make a case faster.
struct Suggestion {
  std::string key;
  std::string value;
  Storage weights = Storage::fp32;  // It matters only for weights that are at least this coarse.
};

// What a backend knows about its runtime that `tune` needs.
struct Advice {
  std::vector<std::string> recipe;  // Lines of C or C++ with which an app gets these settings.
  std::vector<Suggestion> suggestions;
};

// What a plug-in has said about a session.
struct Remarks {
  std::vector<std::string> notes;
  Effects effects;
  std::vector<Artifact> artifacts;
  Advice advice;
};

// An operator's output; its data is valid only during the call that passes it.
struct InnerTensor {
  std::string operator_name;
  std::string operator_type;
  Tensor tensor;
};

// Whichever is set is asked of the backend at load.
struct Observer {
  std::function<void(const nng_operator&)> on_operator;
  std::function<void(const InnerTensor&)> on_tensor;
};

class Host {
 public:
  explicit Host(Observer observer = {});
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;

  [[nodiscard]] const nng_host* get() const { return &calls_; }

  // Throws what the plug-in gave as the cause of a failure.
  void check(nng_status status) {
    if (status != NNG_OK) raise(status);
  }

  std::map<std::string, std::string> choices;  // For `describe`,
  std::set<std::string> asked_choices;         // and those that it has asked for.
  RuntimeInfo runtime;
  ModelInfo model;
  Remarks remarks;

 private:
  [[noreturn]] void raise(nng_status status);

  Observer observer_;
  std::string error_;
  nng_host calls_{};
};

TensorInfo info_of(const nng_tensor& tensor);
// Points at the plug-in's data. Throws if its size is not that of its shape.
Tensor borrow(const nng_tensor& tensor);
// Points into `info`.
nng_tensor view_of(const TensorInfo& info);

}  // namespace nngauge
