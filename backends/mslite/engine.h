// All that differs between MindSpore Lite's C++ API (desktop/) and its C API on a phone (ndk/).
// The build picks one of the two.
#pragma once

#include <memory>

#include "model_file.h"
#include "nngauge/plugin.hpp"
#include "trace.h"

namespace mslite {

// One built model. Every failure is an nng::Error.
class Engine {
 public:
  virtual ~Engine() = default;

  // The caller takes names and quantisation from the file, as the C API cannot give the
  // quantisation.
  [[nodiscard]] virtual std::vector<nng::TensorInfo> inputs() = 0;
  [[nodiscard]] virtual std::size_t output_count() = 0;

  [[nodiscard]] virtual bool is_on_kirin() const { return false; }

  virtual void resize(const std::vector<nng::TensorInfo>& inputs) = 0;
  // Allocates the input's memory if it has none yet. Gives null if that fails.
  virtual void* input_data(std::size_t index) = 0;
  // `trace` may be null.
  virtual void predict(Trace* trace) = 0;
  // Gives the data, and sets the type, shape and layout. After a resize, these are right only once
  // the model has run.
  virtual const void* read_output(std::size_t index, nng::TensorInfo& info) = 0;
};

void probe_engine(const nng::Host& host);
std::unique_ptr<Engine> build_engine(const nng::Host& host, const nng::LoadRequest& request,
                                     const ModelFile& file);

inline constexpr const char* mindir_cure =
    "Convert it on a computer, with `nngauge-ms-convert MODEL.mindir MODEL.ms` or with MindSpore "
    "Lite's `converter_lite --fmk=MINDIR`, and run the .ms file";

}  // namespace mslite
