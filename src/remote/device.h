// The Executor of another device. Each round is one request, so nothing is transferred while time
// is taken, and a connection that breaks costs one round at most.
#pragma once

#include "measure/executor.h"
#include "remote/agent_client.h"

namespace nngauge::remote {

struct DeviceChoices {
  std::optional<os::AgentKind> agent;  // Empty for the first that runs.
  bool keep = false;                   // The models and inputs stay on the device.
};

class RemoteDevice : public Executor {
 public:
  // Throws a DeviceError if it cannot be used.
  RemoteDevice(const Address& address, const DeviceChoices& choices, double timeout_s,
               std::function<bool()> cancelled);

  // Removes the job's files, as the destructor does. Where that fails, gives their folder.
  std::optional<std::string> end_job();

  // Why it stopped answering. From then on every call throws Cancelled.
  [[nodiscard]] const std::optional<std::string>& loss() const { return loss_; }

  os::Machine machine() override { return machine_; }
  [[nodiscard]] bool is_one_process() const override { return route_->kind == os::AgentKind::app; }
  RuntimeInfo probe(const std::string& backend, Probing probing, const Conditions& conditions,
                    const Control& control) override;
  ModelInfo describe(const LoadSettings& settings, const Conditions& conditions,
                     const Control& control) override;
  std::vector<Measurement> play(const Plan& plan, const Control& control) override;
  std::unique_ptr<Sequence> start_sequence(SequencePlan plan, const Control& control) override;

 private:
  Json ask(const std::function<Json()>& prepare, const Expectation& expected,
           const Control& control);
  void reach(const std::function<void()>& step);
  LoadSettings sent(LoadSettings settings);

  Connection connection_;
  Identity identity_;
  std::unique_ptr<Route> route_;
  AgentClient client_;
  os::Machine machine_;
  std::optional<std::string> loss_;
};

}  // namespace nngauge::remote
