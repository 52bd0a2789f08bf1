#include "remote/device.h"

#include "measure/protocol.h"

namespace nngauge::remote {
namespace fs = std::filesystem;
namespace {

// Without workers, each case can take the agent down once.
Outlook outlook_for(const Isolation& isolation, std::size_t cases, double warm_s = 0) {
  constexpr double steps = 10;
  const double cooling = isolation.cool_to_c ? cooling_patience : 0;
  return {warm_s, warm_s + isolation.timeout_s * (steps * static_cast<double>(cases) + cooling),
          isolation.in_process ? cases + 1 : 0};
}

}  // namespace

Device::Device(const Address& address, double timeout_s, std::function<bool()> cancelled)
    : connection_(address, timeout_s, std::move(cancelled)),
      identity_(identify(connection_)),
      route_(open_route(connection_, identity_)),
      courier_(connection_, *route_) {
  const Json hello = courier_.ask({{"kind", "hello"}}, {.most_s = timeout_s}).at("value");
  courier_.know(hello.at("parcels"));
  machine_ = hello.at("machine");
  if (!identity_.product.empty()) machine_.product = identity_.product;
  if (!identity_.system.empty()) machine_.system = identity_.system;
}

Json Device::ask(const std::function<Json()>& prepare, const Outlook& outlook,
                 const Control& control) {
  if (loss_) throw Cancelled();
  Json answer;
  try {
    answer = courier_.ask(prepare(), outlook);
  } catch (const DeviceError& error) {
    loss_ = error.what();
    throw Cancelled();
  }
  if (answer.contains("failure")) raise(answer["failure"].get<Failure>());
  for (const Json& log : answer.at("logs"))
    control.log(fs::path(log.at(0).get<std::string>()).filename(), log.at(1));
  return std::move(answer.at("value"));
}

LoadSettings Device::sent(LoadSettings settings) {
  const fs::path model = fs::absolute(settings.model).lexically_normal();
  std::map<std::string, fs::path> files{{model.filename(), settings.model}};
  for (const std::string& companion : std::exchange(settings.companions, {})) {
    files[fs::absolute(companion).lexically_normal().lexically_relative(model.parent_path())] =
        companion;
  }
  settings.model = courier_.pack_files(files) / model.filename();
  return settings;
}

RuntimeInfo Device::probe(const std::string& backend, bool self_test, const Isolation& isolation,
                          const Control& control) {
  const auto prepare = [&]() -> Json {
    courier_.deliver_backend(backend, isolation.timeout_s);
    return {{"kind", "probe"},
            {"backend", backend},
            {"self_test", self_test},
            {"isolation", isolation}};
  };
  if (!is_one_process() && !fs::is_directory(route_->backends / backend)) {
    throw Unavailable(
        fmt::format("the agent for {} was built without it. docs/devices.md says how to add it.",
                    identity_.platform));
  }
  return ask(prepare, outlook_for(isolation, 1), control);
}

ModelInfo Device::describe(const LoadSettings& settings, const Isolation& isolation,
                           const Control& control) {
  const auto prepare = [&]() -> Json {
    courier_.deliver_backend(settings.backend, isolation.timeout_s);
    return {{"kind", "describe"}, {"settings", sent(settings)}, {"isolation", isolation}};
  };
  return ask(prepare, outlook_for(isolation, 1), control);
}

std::vector<Measurement> Device::play(const Plan& plan, const Control& control) {
  const auto prepare = [&]() -> Json {
    Plan light = plan;
    std::vector<std::string> inputs;
    for (Workload& workload : light.cases) {
      courier_.deliver_backend(workload.settings.backend, plan.isolation.timeout_s);
      workload.settings = sent(workload.settings);
      for (Tensor& input : workload.inputs)
        inputs.push_back(courier_.pack_values(std::exchange(input.data, {})));
    }
    return {{"kind", "round"}, {"plan", light}, {"inputs", inputs}};
  };
  return ask(prepare, outlook_for(plan.isolation, plan.cases.size(), plan.schedule.warm_s),
             control);
}

}  // namespace nngauge::remote
