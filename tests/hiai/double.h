// A stand-in for NNRt and CANN Kit that holds its caller to their documented contract. A breach
// aborts; a borrowed pointer is kept and read as late as the real libraries read it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace npu_double {

enum Code : int {  // NOLINT(performance-enum-size): the size of the system's C enum.
  success = 0,
  failed = 1,
  invalid_parameter = 2,
  forbidden = 4,
  invalid_file = 6,
  invalid_path = 8
};
inline constexpr int float32 = 11;

// Wider than a double holds. The driver is listed first, as on real phones.
inline constexpr std::size_t driver_id = 0xF123456789ABCDEF, offline_id = 0x7CBB3F1A2D4E5F01;

struct State {
  std::map<std::size_t, std::string, std::greater<>> devices;
  std::set<const void*> live;  // Handles that the caller must destroy.
  int calls = 0;               // Those that can fail.
  int fail_at = 0;             // Counts from 1.
  std::string failed_call;
  int compilations = 0;
  std::map<std::string, int> settings;  // Of the last Build, by the name of the setter.
};
State& state();

// True if this call is to fail: the `fail_at`th, or the one that $NPU_DOUBLE_FAIL names.
bool fails(const char* function);
void require(bool holds, const char* rule);

template <class Handle>
Handle* adopt(Handle handle) {
  auto* const made = new Handle(std::move(handle));
  state().live.insert(made);
  return made;
}
template <class Handle>
Handle& live(Handle* handle) {
  require(state().live.contains(handle), "a handle is null, destroyed or only borrowed");
  return *handle;
}
template <class Handle>
void release(Handle** handle) {
  state().live.erase(&live(*handle));
  delete *handle;
  *handle = nullptr;
}

struct Desc {
  std::string name;
  int type = 0;
  std::vector<std::int32_t> shape;

  // 0 with a dynamic size.
  [[nodiscard]] std::size_t bytes() const;
};

struct Tensor {
  std::size_t device = 0;
  Desc desc;
  std::vector<char> data;
};

struct Network {
  std::string kind;  // "conv", "dynamic", "two_way", "add", or "copy_" and a type.
  std::vector<Desc> inputs;
  std::vector<Desc> outputs;
  std::vector<float> weights;
};
std::optional<Network> parse_network(std::string_view file);
// Whether the free bytes of the file's header hold this word, which stands for something that real
// devices were seen to do: "other_chip", "cpu_operator", "fp16", "crashes_build" or "no_profiling".
bool is_marked(std::string_view file, std::string_view mark);
// As Build and the compatibility check both do. It takes $NPU_DOUBLE_COMPILE_MS.
bool compiles(std::string_view file, bool may_use_cpu);
// The outputs, with their real shapes.
std::vector<Tensor> compute(const Network& network, const std::vector<Tensor>& inputs);

struct Model {
  std::vector<Desc> tensors;
  std::map<std::uint32_t, int> tensor_types;
  bool has_activation = false;
  bool has_add = false;
  bool has_ends = false;
  bool finished = false;
};

struct Compilation {
  std::string_view file;  // Borrowed, as are the next four.
  const Model* model = nullptr;
  const char* cache = nullptr;
  const char* record_folder = nullptr;
  std::vector<Desc*> input_shapes;
  std::size_t device = 0;
  std::map<std::string, int> settings;
  bool tried = false;
  std::optional<Network> built;
};

// Stores a setting, which is allowed before Build only.
Code set(Compilation* compilation, const char* function, int value);

}  // namespace npu_double
