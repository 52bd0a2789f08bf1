// What the plug-in needs of a TFLite library. CMake builds it with litert/ or with classic/.
#pragma once

#include <algorithm>
#include <memory>
#include <span>

#include "nngauge/gpu.hpp"

namespace nng::tfl {

enum class Kernels : std::uint8_t { kXnnpack, kBuiltin, kReference };

inline std::string kernels_name(Kernels kernels) {
  if (kernels == Kernels::kBuiltin) return "builtin";
  return kernels == Kernels::kReference ? "reference" : "xnnpack";
}

// What XNNPACK runs of a compiled model.
enum class Xnnpack : std::uint8_t {
  kOff,
  kUnknown,  // It could not be applied, though the library may do so by itself.
  kOn,       // The library does not say how much of the model it took.
  kWhole,
  kNotWhole,  // Builtin kernels run some operator, be it only one that copies an output.
};

struct EngineRequest {
  std::span<const std::uint8_t> model;  // Outlives the engine.
  std::vector<TensorInfo> outputs;
  bool late_shapes;  // Some sizes may be known only after a run.
  int threads;
  Kernels kernels;
  bool fp16;
  bool profile;
  std::vector<std::span<const std::uint8_t>> state_marks;  // See Model. They lie in `model`.
  const LoadRequest* on_gpu = nullptr;                     // Only while the engine is made.
};

// What became of a model that was compiled for a GPU.
struct GpuUse {
  gpu::Adapter adapter;
  bool fp16 = false;
  std::set<int> operators;    // Those of the main subgraph that the GPU runs.
  std::size_t elsewhere = 0;  // How many it runs of other subgraphs.
  std::optional<ModelCache> cache;
};

// One builtin operator, delegate or XNNPACK kernel of the main subgraph.
struct Event {
  std::string tag;
  std::int64_t node;  // Its index in the graph; -1 for a kernel, which has no link to the graph.
  std::int64_t start_ns;
  std::int64_t duration_ns;
};

struct OutputView {
  std::vector<std::int64_t> shape;
  const void* data;
};

class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  [[nodiscard]] virtual Xnnpack xnnpack() const = 0;
  // Null on the CPU.
  [[nodiscard]] virtual const GpuUse* gpu_use() const { return nullptr; }
  // `inputs` have the shapes to run with.
  virtual void allocate(const std::vector<TensorInfo>& inputs) = 0;
  virtual void* input(std::size_t index) = 0;
  // Returns what ran, if a profile was asked for.
  virtual std::vector<Event> run() = 0;
  virtual OutputView output(std::size_t index) = 0;
};

// Whether the library writes outputs into the caller's memory, which it can do only for those of
// Origin::kPlanned. The others must then be copied.
extern const bool kEngineBindsOutputs;

// Reports the library's name and version.
void report_runtime(const Host& host);

// Throws Unavailable where the library or the machine has no GPU.
void list_adapters(const Host& host);

// The option "kernels", with the choices that this library has.
extern const Option kKernelsOption;

// Compiles the model.
std::unique_ptr<Engine> make_engine(const EngineRequest& request);

// A library's messages, for an error.
inline std::string one_line(std::string messages) {
  std::replace(messages.begin(), messages.end(), '\n', ' ');
  messages.erase(messages.find_last_not_of(". ") + 1);
  return messages;
}

// Ownership of a C handle.
template <auto destroy>
struct Destroy {
  template <class T>
  void operator()(T* handle) const {
    destroy(handle);
  }
};
template <class T, auto destroy>
using Owned = std::unique_ptr<T, Destroy<destroy>>;

}  // namespace nng::tfl
