#include "executor.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <numeric>

namespace hiai {
namespace {

using nng::TensorInfo;

// In the order of OH_NN_DataType.
constexpr std::array<std::pair<nng_dtype, const char*>, 13> types{{{NNG_UNSUPPORTED, "unknown"},
                                                                   {NNG_BOOL, "bool"},
                                                                   {NNG_INT8, "int8"},
                                                                   {NNG_INT16, "int16"},
                                                                   {NNG_INT32, "int32"},
                                                                   {NNG_INT64, "int64"},
                                                                   {NNG_UINT8, "uint8"},
                                                                   {NNG_UINT16, "uint16"},
                                                                   {NNG_UINT32, "uint32"},
                                                                   {NNG_UINT64, "uint64"},
                                                                   {NNG_FLOAT16, "float16"},
                                                                   {NNG_FLOAT32, "float32"},
                                                                   {NNG_FLOAT64, "float64"}}};
constexpr int format_nhwc = 2;

std::size_t type_code(nng_dtype dtype) {
  for (std::size_t code = 0; code < types.size(); ++code) {
    if (types.at(code).first == dtype) return code;
  }
  return 0;
}

std::string text_of(const TensorInfo& info) {
  std::string sizes;
  for (const std::int64_t size : info.shape) {
    sizes += (sizes.empty() ? "" : ",") + std::to_string(size);
  }
  return types.at(type_code(info.dtype)).second + (" [" + sizes + "]");
}

bool is_open(const Shape& shape) {
  return std::any_of(shape.begin(), shape.end(), [](std::int64_t size) { return size < 0; });
}

void set_shape(NnTensorDesc* desc, const Shape& shape) {
  std::vector<std::int32_t> sizes;
  for (const std::int64_t size : shape) {
    if (size > std::numeric_limits<std::int32_t>::max()) {
      throw nng::Error("NNRt takes no size as large as " + std::to_string(size));
    }
    sizes.push_back(static_cast<std::int32_t>(size));
  }
  if (sizes.empty()) sizes.push_back(1);  // NNRt has no rank 0.
  core().set_shape(desc, sizes.data(), sizes.size());
}

TensorInfo read_desc(const NnTensorDesc* desc) {
  const char* name = nullptr;
  int type = 0;
  int format = 0;
  std::int32_t* sizes = nullptr;
  std::size_t rank = 0;
  core().get_name(desc, &name);
  core().get_type(desc, &type);
  core().get_format(desc, &format);
  core().get_shape(desc, &sizes, &rank);

  TensorInfo info;
  info.name = name != nullptr ? name : "";
  const auto code = static_cast<std::size_t>(type);
  info.dtype = code < types.size() ? types.at(code).first : NNG_UNSUPPORTED;
  info.shape.assign(sizes, sizes + rank);
  if (rank == 4) info.layout = format == format_nhwc ? NNG_NHWC : NNG_NCHW;
  return info;
}

TensorInfo read_input(const NnTensorDesc* desc, std::size_t index) {
  TensorInfo info = read_desc(desc);
  if (info.name.empty()) info.name = "input_" + std::to_string(index);
  return info;
}

// CANN Kit calls an output "output_<index>_<operator>_<port>". The file, and the model that it was
// converted from, know it as "<operator>".
TensorInfo read_output(const NnTensorDesc* desc, std::size_t index) {
  TensorInfo info = read_desc(desc);
  const std::string numbered = "output_" + std::to_string(index);
  const std::size_t first = numbered.size() + 1;
  if (info.name.empty()) {
    info.name = numbered;
  } else if (info.name.starts_with(numbered + '_') && info.name.ends_with("_0") &&
             info.name.size() > first + 2) {
    info.name = info.name.substr(first, info.name.size() - first - 2);
  }
  return info;
}

// CANN Kit may pad a shape to four axes, which leaves every value in its place.
bool fits(const TensorInfo& wanted, const TensorInfo& stated) {
  if (wanted.dtype != stated.dtype) return false;
  if (is_open(stated.shape)) {
    return std::equal(wanted.shape.begin(), wanted.shape.end(), stated.shape.begin(),
                      stated.shape.end(), [](auto w, auto s) { return s < 0 || s == w; });
  }
  const auto without_ones = [](Shape shape) {
    std::erase(shape, 1);
    return shape;
  };
  return without_ones(wanted.shape) == without_ones(stated.shape);
}

// The executor's index of each wanted input: its position, unless the executor has the very same
// names in another order.
std::vector<std::size_t> match(const std::vector<TensorInfo>& wanted,
                               const std::vector<TensorInfo>& stated) {
  std::vector<std::size_t> by_position(wanted.size());
  std::iota(by_position.begin(), by_position.end(), 0);
  std::vector<std::size_t> by_name;
  for (const TensorInfo& input : wanted) {
    const auto same = std::find_if(stated.begin(), stated.end(),
                                   [&](const TensorInfo& s) { return s.name == input.name; });
    by_name.push_back(static_cast<std::size_t>(same - stated.begin()));
  }
  const bool same_names = std::is_permutation(by_name.begin(), by_name.end(), by_position.begin());
  return same_names ? by_name : by_position;
}

}  // namespace

Owned<NnTensorDesc> make_desc(nng_dtype dtype, const Shape& shape) {
  Owned<NnTensorDesc> desc(core().create_desc());
  core().set_type(desc.get(), static_cast<int>(type_code(dtype)));
  set_shape(desc.get(), shape);
  return desc;
}

Executor::Executor(NnCompilation* compilation, std::size_t device_id)
    : executor_(core().create_executor(compilation)), device_id_(device_id) {}

std::vector<TensorInfo> Executor::inputs() const {
  std::size_t count = 0;
  core().input_count(executor_.get(), &count);
  std::vector<TensorInfo> infos;
  for (std::size_t i = 0; i < count; ++i) {
    const Owned<NnTensorDesc> desc(core().input_desc(executor_.get(), i));
    infos.push_back(read_input(desc.get(), i));
  }
  return infos;
}

std::vector<TensorInfo> Executor::outputs() const {
  std::size_t count = 0;
  core().output_count(executor_.get(), &count);
  std::vector<TensorInfo> infos;
  for (std::size_t i = 0; i < count; ++i) {
    const Owned<NnTensorDesc> desc(core().output_desc(executor_.get(), i));
    infos.push_back(read_output(desc.get(), i));
  }
  return infos;
}

Executor::Slot Executor::make_slot(const TensorInfo& info, Owned<NnTensor> tensor) {
  Slot slot{info, std::move(tensor)};
  slot.data = core().tensor_data(slot.tensor.get());
  core().tensor_size(slot.tensor.get(), &slot.capacity);
  slot.open = is_open(slot.info.shape);
  return slot;
}

std::size_t Executor::allocate(const std::vector<TensorInfo>& wanted,
                               std::size_t open_output_bytes) {
  const std::vector<TensorInfo> stated = inputs();
  if (stated.size() != wanted.size()) {
    throw nng::Error("the loaded model takes " + std::to_string(stated.size()) + " inputs, not " +
                     std::to_string(wanted.size()) +
                     ". Models with dynamic image preprocessing (AIPP) cannot be run");
  }
  const std::vector<std::size_t> places = match(wanted, stated);
  input_handles_.resize(wanted.size());
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const TensorInfo& own = stated[places[i]];
    if (!fits(wanted[i], own)) {
      throw nng::Error("the loaded model takes input '" + wanted[i].name + "' as " + text_of(own) +
                       ", not as " + text_of(wanted[i]) +
                       ". Convert the model with the input that you want to feed");
    }
    const Owned<NnTensorDesc> desc(core().input_desc(executor_.get(), places[i]));
    if (is_open(own.shape)) set_shape(desc.get(), wanted[i].shape);
    Owned<NnTensor> tensor(core().create_tensor(device_id_, desc.get()));
    inputs_.push_back(make_slot(wanted[i], std::move(tensor)));
    input_handles_[places[i]] = inputs_.back().tensor.get();
  }

  for (const TensorInfo& info : outputs()) {
    const Owned<NnTensorDesc> desc(core().output_desc(executor_.get(), outputs_.size()));
    Owned<NnTensor> tensor(
        is_open(info.shape) ? core().create_sized_tensor(device_id_, desc.get(), open_output_bytes)
                            : core().create_tensor(device_id_, desc.get()));
    outputs_.push_back(make_slot(info, std::move(tensor)));
    output_handles_.push_back(outputs_.back().tensor.get());
  }
  return outputs_.size();
}

void Executor::set_input(std::size_t index, const void* data, std::size_t bytes) {
  const Slot& slot = inputs_.at(index);
  if (bytes != slot.info.byte_size() || bytes > slot.capacity) {
    throw nng::Error("input '" + slot.info.name + "' is " + text_of(slot.info) + " in " +
                     std::to_string(slot.capacity) + " bytes, but " + std::to_string(bytes) +
                     " were given");
  }
  std::memcpy(slot.data, data, bytes);
}

void Executor::run() {
  try {
    core().run(executor_.get(), input_handles_.data(), input_handles_.size(),
               output_handles_.data(), output_handles_.size());
  } catch (const CallError& error) {
    const bool open =
        std::any_of(outputs_.begin(), outputs_.end(), [](const Slot& s) { return s.open; });
    throw error.with(
        std::string(open ? "If an output outgrew its memory, raise the option hiai.max_output_mb. "
                         : "") +
        "A device refuses some operators only when they run, such as a Gather with a negative "
        "index. ");
  }
}

nng_tensor Executor::output(std::size_t index) {
  Slot& slot = outputs_.at(index);
  if (slot.open) {
    std::int32_t* sizes = nullptr;
    std::uint32_t rank = 0;
    core().output_shape(executor_.get(), static_cast<std::uint32_t>(index), &sizes, &rank);
    slot.info.shape.assign(sizes, sizes + rank);
  }
  if (is_open(slot.info.shape) || slot.info.byte_size() > slot.capacity) {
    throw nng::Error("after the run, output '" + slot.info.name + "' is " + text_of(slot.info) +
                     ", which its " + std::to_string(slot.capacity) + " bytes cannot hold");
  }
  return slot.info.view(slot.data);
}

}  // namespace hiai
