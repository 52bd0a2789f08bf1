#include "backend/session.h"

#include "backend/plugins.h"
#include "base/json.h"

namespace nngauge {
namespace {

nng_observe asked_by(const Observer& observer) {
  if (observer.on_tensor) return NNG_OBSERVE_TENSORS;
  return observer.on_operator ? NNG_OBSERVE_OPERATORS : NNG_OBSERVE_NOTHING;
}

}  // namespace

void state_layout(TensorInfo& tensor, const Layouts& layouts) {
  if (const auto found = layouts.find(tensor.name); found != layouts.end())
    tensor.layout = found->second;
}

Session::Session(LoadSettings settings, std::vector<Tensor> inputs, std::string work_dir,
                 Observer observer)
    : settings_(std::move(settings)),
      inputs_(std::move(inputs)),
      work_dir_(std::move(work_dir)),
      observe_(asked_by(observer)),
      plugin_(load_plugin(settings_.backend)),
      host_(std::move(observer)) {}

Session::~Session() {
  if (handle_ != nullptr) plugin_.unload(handle_);
}

void Session::with_request(const std::function<void(const nng_load_request&)>& call) const {
  std::vector<nng_option> options;
  options.reserve(settings_.options.size());
  for (const auto& [key, value] : settings_.options)
    options.push_back({key.c_str(), value.c_str()});
  std::vector<nng_tensor> inputs;
  inputs.reserve(inputs_.size());
  for (const Tensor& input : inputs_) inputs.push_back(view_of(input.info));

  const nng_load_request request{.size = sizeof request,
                                 .path = settings_.model.c_str(),
                                 .device = name_of(settings_.device).data(),
                                 .threads = settings_.threads,
                                 .precision = static_cast<nng_precision>(settings_.precision),
                                 .observe = observe_,
                                 .option_count = options.size(),
                                 .options = options.data(),
                                 .input_count = inputs.size(),
                                 .inputs = inputs.data(),
                                 .work_dir = work_dir_.c_str()};
  call(request);
}

void Session::load() {
  nng_session* handle = nullptr;
  with_request(
      [&](const auto& request) { host_.check(plugin_.load(host_.get(), &request, &handle)); });
  handle_ = handle;
}

void Session::ask_for_advice() {
  if (plugin_.size <= offsetof(nng_plugin, advise) || plugin_.advise == nullptr) return;
  with_request([&](const auto& request) { host_.check(plugin_.advise(host_.get(), &request)); });
}

void Session::init_tensors() {
  std::size_t output_count = 0;
  host_.check(plugin_.init_tensors(handle_, &output_count));
  outputs_.resize(output_count);
}

void Session::unload() {
  outputs_.clear();
  host_.check(plugin_.unload(std::exchange(handle_, nullptr)));
}

void Session::replace_inputs(std::vector<Tensor> inputs) {
  // The plug-in may hold the old values until it is given the new ones.
  inputs_.swap(inputs);
  set_inputs();
}

std::vector<Tensor> Session::outputs() const {
  std::vector<Tensor> tensors;
  tensors.reserve(outputs_.size());
  for (const nng_tensor& output : outputs_)
    state_layout(tensors.emplace_back(borrow(output)).info, settings_.layouts);
  return tensors;
}

Tensor copy_of(const Tensor& tensor) {
  const auto bytes = tensor.data.span();
  return {tensor.info, Bytes::own(std::vector<std::byte>(bytes.begin(), bytes.end()))};
}

NNGAUGE_JSON_DEFINE(LoadSettings, backend, model, device, threads, precision, options, companions,
                    layouts, keeps_state);

}  // namespace nngauge
