#include "self_test.h"

#include <array>
#include <cmath>

#include "devices.h"
#include "executor.h"

namespace hiai {
namespace {

constexpr int operation_add = 1;
constexpr int plain_tensor = 0;
constexpr int add_activation = 1;
constexpr std::int8_t no_activation = 0;

// Tensors 0 and 1 are added into 3; tensor 2 is Add's one parameter.
Owned<NnModel> add_graph(const Shape& shape) {
  const Builder& nn = builder();
  nn.destroy_model.require();
  Owned<NnModel> model(nn.create_model());
  for (std::uint32_t index = 0; index < 4; ++index) {
    const bool parameter = index == 2;
    const auto desc = parameter ? make_desc(NNG_INT8, {1}) : make_desc(NNG_FLOAT32, shape);
    nn.add_tensor(model.get(), desc.get());
    nn.set_tensor_type(model.get(), index, parameter ? add_activation : plain_tensor);
  }
  nn.set_tensor_data(model.get(), 2, &no_activation, sizeof no_activation);

  std::array<std::uint32_t, 4> indices{0, 1, 2, 3};
  const NnIndices inputs{indices.data(), 2};
  const NnIndices parameters{&indices[2], 1};
  const NnIndices outputs{&indices[3], 1};
  nn.add_operation(model.get(), operation_add, &parameters, &inputs, &outputs);
  nn.specify_ends(model.get(), &inputs, &outputs);
  nn.finish(model.get());
  return model;
}

// The values are multiples of 0.25 below 64, so that a device that computes in float16 gets exact
// sums.
void check_sums(Executor& executor, const Shape& shape) {
  const nng::TensorInfo input{"", NNG_FLOAT32, NNG_LAYOUT_UNKNOWN, shape};
  std::vector<float> a;
  std::vector<float> b;
  for (std::size_t i = 0; i < input.element_count(); ++i) {
    a.push_back(static_cast<float>(i) / 4 + 1);
    b.push_back(static_cast<float>(i * 7 % 5) - 0.5F);
  }
  executor.allocate({input, input}, input.byte_size());
  executor.set_input(0, a.data(), input.byte_size());
  executor.set_input(1, b.data(), input.byte_size());
  executor.run();

  const nng_tensor output = executor.output(0);
  if (output.dtype != NNG_FLOAT32 || output.bytes != input.byte_size()) {
    throw nng::Error("the sum has another type or size than its inputs");
  }
  const auto* const sums = static_cast<const float*>(output.data);
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (std::abs(sums[i] - (a[i] + b[i])) < 0.01F) continue;
    throw nng::Error(std::to_string(a[i]) + " + " + std::to_string(b[i]) + " gave " +
                     std::to_string(sums[i]));
  }
}

std::string check_add(const Device& device, bool dynamic) {
  const Shape shape = dynamic ? Shape{2, 3, 4} : Shape{1, 2, 2, 3};
  try {
    const Owned<NnModel> model = add_graph(dynamic ? Shape{-1, -1, -1} : shape);
    const Owned<NnCompilation> compilation(core().compile_graph(model.get()));
    core().set_device(compilation.get(), device.id);
    try {
      core().build(compilation.get());
    } catch (const CallError& error) {
      if (!dynamic) throw;
      throw nng::Unavailable(error.what());  // A driver need not have dynamic shapes.
    }
    Executor executor(compilation.get(), device.id);
    check_sums(executor, shape);
    return "pass";
  } catch (const nng::Unavailable& error) {
    return std::string("unsupported: ") + error.what();
  } catch (const nng::Error& error) {
    return std::string("fail: ") + error.what();
  }
}

}  // namespace

void run_self_test(const nng::Host& host) {
  builder().library.require();
  bool tested = false;
  for (const Device& device : list_devices()) {
    if (device.name == offline_device) continue;  // It builds no graph.
    host.effect("Add, static shapes, on " + device.name, check_add(device, false));
    host.effect("Add, dynamic shapes, on " + device.name, check_add(device, true));
    tested = true;
  }
  if (!tested) host.effect("Add", "unsupported: NNRt lists no device that builds graphs");
}

}  // namespace hiai
