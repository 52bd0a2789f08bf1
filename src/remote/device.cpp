#include "remote/device.h"

#include "measure/protocol.h"
#include "remote/device_sequence.h"

namespace nngauge::remote {
namespace fs = std::filesystem;
namespace {

// Without workers, each case can take the agent down twice: in some step, and when it is unloaded.
Expectation expectation_for(const Conditions& conditions, const std::vector<Device>& cases,
                            double warm_s = 0) {
  constexpr double steps = 10;
  double most_s = warm_s + (conditions.cool_to_c ? cooling_patience * conditions.timeout_s : 0);
  for (const Device device : cases) most_s += steps * conditions.timeout_on(device);
  return {warm_s, most_s, conditions.in_process ? 2 * cases.size() + 1 : 0};
}

}  // namespace

RemoteDevice::RemoteDevice(const Address& address, const DeviceChoices& choices, double timeout_s,
                           std::function<bool()> cancelled)
    : connection_(address, timeout_s, std::move(cancelled)),
      identity_(identify(connection_)),
      route_(open_route(connection_, identity_, choices.agent)),
      client_(connection_, *route_, choices.keep) {
  const Json hello = client_.ask({{"kind", "hello"}}, {.most_s = timeout_s}).at("value");
  client_.know(hello.at("file_sets"));
  machine_ = hello.at("machine");
  if (!identity_.product.empty()) machine_.product = identity_.product;
  if (!identity_.system.empty()) machine_.system = identity_.system;
  machine_.agent = route_->kind;
  if (const auto& emulation = connection_.emulation()) {
    // The rest would describe the host.
    machine_ = {.system = machine_.system,
                .architecture = machine_.architecture,
                .cpu = emulation->processor + ", emulated",
                .cores = machine_.cores,
                .free_memory_mb = machine_.free_memory_mb,
                .agent = machine_.agent,
                .emulated = true};
  }
}

std::optional<std::string> RemoteDevice::end_job() {
  return client_.end_job() ? std::nullopt : std::optional(route_->folder);
}

void RemoteDevice::reach(const std::function<void()>& step) {
  if (loss_) throw Cancelled();
  try {
    step();
  } catch (const DeviceError& error) {
    loss_ = error.what();
    throw Cancelled();
  }
}

Json RemoteDevice::ask(const std::function<Json()>& prepare, const Expectation& expected,
                       const Control& control) {
  Json answer;
  reach([&] { answer = client_.ask(prepare(), expected); });
  if (answer.contains("failure")) raise(answer["failure"].get<Failure>());
  for (const Json& log : answer.at("logs"))
    control.log(fs::path(log.at(0).get<std::string>()).filename(), log.at(1));
  return std::move(answer.at("value"));
}

LoadSettings RemoteDevice::sent(LoadSettings settings) {
  const fs::path model = fs::absolute(settings.model).lexically_normal();
  std::map<std::string, fs::path> files{{model.filename(), settings.model}};
  for (const std::string& companion : std::exchange(settings.companions, {})) {
    files[fs::absolute(companion).lexically_normal().lexically_relative(model.parent_path())] =
        companion;
  }
  settings.model = client_.pack_files(files) / model.filename();
  return settings;
}

RuntimeInfo RemoteDevice::probe(const std::string& backend, Probing probing,
                                const Conditions& conditions, const Control& control) {
  const auto prepare = [&]() -> Json {
    client_.deliver_backend(backend, conditions.timeout_s);
    return {
        {"kind", "probe"}, {"backend", backend}, {"probing", probing}, {"conditions", conditions}};
  };
  if (route_->kind == os::AgentKind::standalone && probing == Probing::adapters)
    throw Unavailable(
        "the standalone agent cannot reach a GPU. Use a native agent or the app "
        "(docs/devices.md).");
  if (route_->kind == os::AgentKind::standalone && backend == "hiai")
    throw Unavailable(
        "the standalone agent cannot reach an NPU. Use a native agent or the app "
        "(docs/devices.md).");
  if (!is_one_process() && !fs::is_directory(route_->backends / backend)) {
    throw Unavailable(
        fmt::format("the agent for {} was built without it. docs/devices.md says how to add it{}.",
                    route_->backends.filename().string(),
                    route_->kind == os::AgentKind::native ? "; or give --agent standalone" : ""));
  }
  return ask(prepare, expectation_for(conditions, {Device::cpu}), control);
}

ModelInfo RemoteDevice::describe(const LoadSettings& settings, const Conditions& conditions,
                                 const Control& control) {
  const auto prepare = [&]() -> Json {
    client_.deliver_backend(settings.backend, conditions.timeout_s);
    return {{"kind", "describe"}, {"settings", sent(settings)}, {"conditions", conditions}};
  };
  return ask(prepare, expectation_for(conditions, {settings.device}), control);
}

std::vector<Measurement> RemoteDevice::play(const Plan& plan, const Control& control) {
  const auto prepare = [&]() -> Json {
    Plan light = plan;
    std::vector<std::string> inputs;
    for (FedCase& fed : light.cases) {
      client_.deliver_backend(fed.settings.backend, plan.conditions.timeout_s);
      fed.settings = sent(fed.settings);
      for (Tensor& input : fed.inputs)
        inputs.push_back(client_.pack_values(std::exchange(input.data, {})));
    }
    return {{"kind", "round"}, {"plan", light}, {"inputs", inputs}};
  };
  std::vector<Device> devices;
  devices.reserve(plan.cases.size());
  for (const FedCase& fed : plan.cases) devices.push_back(fed.settings.device);
  return ask(prepare, expectation_for(plan.conditions, devices, plan.schedule.warm_s), control);
}

std::unique_ptr<Sequence> RemoteDevice::start_sequence(SequencePlan plan, const Control& control) {
  auto run = [this, settings = plan.settings, conditions = plan.conditions, stream = plan.stream,
              control](const fs::path& inputs, const Contents& contents, const fs::path& outputs) {
    const auto prepare = [&]() -> Json {
      client_.deliver_backend(settings.backend, conditions.timeout_s);
      return {{"kind", "sequence"},       {"settings", sent(settings)},
              {"conditions", conditions}, {"inputs", client_.pack_values(inputs)},
              {"stream", stream},         {"contents", contents}};
    };
    Expectation expected = expectation_for(conditions, {settings.device});
    expected.most_s += conditions.timeout_on(settings.device) *
                       static_cast<double>(stream ? stream->steps : contents.size());
    const Json done = ask(prepare, expected, control);
    reach([&] { client_.fetch(done.at("outputs"), outputs, done.at("bytes"), done.at("sha256")); });
    return BatchOutcome{done.at("contents"), done.at("failure").get<std::optional<Failure>>()};
  };
  // A stream must be one load.
  const std::uint64_t batch_bytes = plan.stream ? UINT64_MAX : sequence_batch_bytes;
  return batched_sequence(std::move(plan), std::move(run), batch_bytes);
}

}  // namespace nngauge::remote
