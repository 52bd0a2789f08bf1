#include "backend/host.h"

#include <algorithm>

#include "base/text.h"
#include "os/clock.h"

namespace nngauge {
namespace {

static_assert(static_cast<int>(DType::boolean) == NNG_BOOL);
static_assert(static_cast<int>(Layout::nhwc) == NNG_NHWC);
static_assert(static_cast<int>(Storage::int8) == NNG_QUANTISED);

Host& host(void* context) { return *static_cast<Host*>(context); }

void hear_about_runtime(nng_host& calls) {
  calls.runtime = [](void* c, const char* name, const char* version) {
    host(c).runtime.runtime = name;
    host(c).runtime.version = version;
  };
  calls.device = [](void* c, const char* kind, const char* name) {
    if (const auto known = parse_enum<Device>(kind))
      host(c).runtime.devices.push_back({*known, name});
  };
  calls.adapter = [](void* c, const char* name, const char* driver, std::int32_t software) {
    host(c).runtime.devices.push_back({Device::gpu, name, driver, software != 0});
  };
  calls.option = [](void* c, const char* key, const char* fallback, const char* choices,
                    const char* help) {
    OptionInfo option{key, fallback, {}, help};
    for (const auto choice : split(choices, '|')) {
      if (!choice.empty()) option.choices.emplace_back(choice);
    }
    host(c).runtime.options.push_back(std::move(option));
  };
}

void hear_about_model(nng_host& calls) {
  calls.input = [](void* c, const nng_tensor* t) { host(c).model.inputs.push_back(info_of(*t)); };
  calls.output = [](void* c, const nng_tensor* t) { host(c).model.outputs.push_back(info_of(*t)); };
  calls.operator_type = [](void* c, const char* type, std::int64_t count) {
    host(c).model.operators[type] += count;
  };
  calls.weights = [](void* c, nng_precision stored) {
    host(c).model.weights = static_cast<Storage>(stored);
  };
  calls.weight_tensor = [](void* c, nng_precision stored, std::uint64_t values) {
    host(c).model.count_weights(static_cast<Storage>(stored), values);
  };
  calls.companion_file = [](void* c, const char* path) {
    host(c).model.companion_files.emplace_back(path);
  };
  calls.choice = [](void* c, const char* key) {
    host(c).asked_choices.emplace(key);
    const auto found = host(c).choices.find(key);
    return found != host(c).choices.end() ? found->second.c_str() : nullptr;
  };
}

void hear_remarks(nng_host& calls) {
  calls.note = [](void* c, const char* message) { add_once(host(c).remarks.notes, message); };
  calls.effect = [](void* c, const char* key, const char* value) {
    host(c).remarks.effects.reported[key] = value;
  };
  calls.artifact = [](void* c, const char* kind, const char* path) {
    host(c).remarks.artifacts.push_back({kind, path});
  };
  calls.recipe_line = [](void* c, const char* line) {
    host(c).remarks.advice.recipe.emplace_back(line);
  };
  calls.suggest = [](void* c, const char* key, const char* value, nng_precision weights) {
    host(c).remarks.advice.suggestions.push_back({key, value, static_cast<Storage>(weights)});
  };
}

}  // namespace

Host::Host(Observer observer) : observer_(std::move(observer)) {
  calls_.size = sizeof calls_;
  calls_.context = this;
  calls_.now_ns = [](void*) { return os::now_ns(); };
  calls_.error = [](void* c, const char* message) { host(c).error_ = message; };
  hear_about_runtime(calls_);
  hear_about_model(calls_);
  hear_remarks(calls_);
  calls_.operator_time = [](void* c, const nng_operator* op) {
    if (host(c).observer_.on_operator) host(c).observer_.on_operator(*op);
  };
  calls_.inner_tensor = [](void* c, const char* name, const char* type, const nng_tensor* tensor) {
    // No exception may cross the C boundary.
    try {
      if (host(c).observer_.on_tensor) host(c).observer_.on_tensor({name, type, borrow(*tensor)});
    } catch (const UserError& error) {
      add_once(host(c).remarks.notes, fmt::format("an inner tensor is left out: {}", error.what()));
    }
  };
}

void Host::raise(nng_status status) {
  const std::string cause =
      error_.empty() ? "the backend gave no cause" : std::exchange(error_, {});
  if (status == NNG_UNAVAILABLE) throw Unavailable(cause);
  throw UserError(cause);
}

TensorInfo info_of(const nng_tensor& tensor) {
  TensorInfo info;
  info.name = tensor.name;
  info.dtype = static_cast<DType>(tensor.dtype);
  info.layout = static_cast<Layout>(tensor.layout);
  info.ranked = tensor.rank >= 0;
  if (info.ranked) info.shape.assign(tensor.shape, tensor.shape + tensor.rank);
  if (tensor.scale_count > 0) {
    info.quantisation = Quantisation{{tensor.scales, tensor.scales + tensor.scale_count},
                                     {tensor.zero_points, tensor.zero_points + tensor.scale_count},
                                     tensor.scale_axis};
  }
  return info;
}

Tensor borrow(const nng_tensor& tensor) {
  TensorInfo info = info_of(tensor);
  if (info.dtype == DType::unsupported) {
    fail("'{}' is not a tensor of numbers or bools, which are all that nngauge reads", info.name);
  }
  if (tensor.bytes != byte_size(info)) {
    fail("the runtime gave {} bytes for '{}', whose shape {} takes {}", tensor.bytes, info.name,
         shape_text(info.shape), byte_size(info));
  }
  return {std::move(info), Bytes({}, {static_cast<const std::byte*>(tensor.data), tensor.bytes})};
}

nng_tensor view_of(const TensorInfo& info) {
  nng_tensor tensor{};
  tensor.name = info.name.c_str();
  tensor.dtype = static_cast<nng_dtype>(info.dtype);
  tensor.layout = static_cast<nng_layout>(info.layout);
  tensor.rank = info.ranked ? static_cast<std::int32_t>(info.shape.size()) : -1;
  tensor.shape = info.shape.data();
  if (info.quantisation) {
    tensor.scale_count = static_cast<std::int32_t>(info.quantisation->scales.size());
    tensor.scale_axis = info.quantisation->axis;
    tensor.scales = info.quantisation->scales.data();
    tensor.zero_points = info.quantisation->zero_points.data();
  }
  return tensor;
}

}  // namespace nngauge
