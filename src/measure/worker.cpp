#include "measure/worker.h"

#include <cstdio>
#include <cstdlib>
#include <thread>

#include "backend/plugins.h"
#include "measure/passes.h"
#include "measure/protocol.h"
#include "os/channel.h"
#include "os/clock.h"
#include "os/denormals.h"
#include "os/machine.h"
#include "os/process.h"

namespace nngauge {
namespace {

struct RealClock {
  static std::int64_t now_ns() { return os::now_ns(); }
  static void sleep_ns(std::int64_t ns) {
    std::this_thread::sleep_for(std::chrono::nanoseconds(ns));
  }
};

template <class Call>
Packet timed(const Call& call) {
  const std::int64_t before = os::now_ns();
  call();
  const std::int64_t after = os::now_ns();
  return {{{"ms", to_ms(after - before)}}};
}

// Never destroyed, so that nothing is unloaded when the process ends either.
std::vector<std::unique_ptr<Session>>& left_loaded() {
  static auto* const sessions = new std::vector<std::unique_ptr<Session>>;
  return *sessions;
}

Packet reply(Json value) { return {{{"value", std::move(value)}}}; }

Turn turn_over(const std::vector<std::vector<Tensor>>& samples, Session& session,
               const TurnLimits& limits) {
  const auto prepare = [&](std::size_t sample) {
    return [&session, inputs = samples[sample]]() mutable {
      session.replace_inputs(std::move(inputs));
      session.run();
      session.get_outputs();
    };
  };
  RealClock clock;
  return time_passes(clock, samples.size(), prepare, limits);
}

OperatorEvent event_of(const nng_operator& op) {
  OperatorEvent event{op.name, op.type, op.device != nullptr ? op.device : "", op.run};
  if (op.start_ns >= 0) event.start_ns = op.start_ns;
  event.duration_ns = op.duration_ns;
  for (const nng_tensor& output : std::span(op.outputs, op.output_count)) {
    event.output_shapes.push_back(info_of(output).shape);
  }
  return event;
}

Packet hand_over(std::vector<InnerTensor> inner_tensors) {
  Packet message = reply(Json::array());
  for (InnerTensor& inner : inner_tensors) {
    message.body["value"].push_back(Json::array({inner.operator_name, inner.operator_type}));
    message.tensors.push_back(std::move(inner.tensor));
  }
  return message;
}

}  // namespace

Worker::~Worker() {
  if (session_ && session_->is_loaded()) left_loaded().push_back(std::move(session_));
}

Packet Worker::answer(Packet request) {
  const os::FlushDenormals flush;
  try {
    return carry_out(std::move(request));
  } catch (const UserError& error) {
    return {{{"failure", failure_of(error)}}};
  }
}

Packet Worker::carry_out(Packet request) {
  const Json& body = request.body;
  switch (body.at("step").get<Step>()) {
    case Step::probe: return reply(probe_backend(body.at("backend"), body.at("probing")));
    case Step::describe:
      return reply(describe_model(body.at("backend"), body.at("model"), body.at("choices")));
    case Step::open: open(std::move(request)); break;
    case Step::load_model: return timed([&] { session_->load(); });
    case Step::init_tensors:
      return timed([&] {
        session_->init_tensors();
        session_->set_inputs();
      });
    case Step::run_model: return timed([&] { session_->run(); });
    case Step::get_result: {
      Packet message = timed([&] { session_->get_outputs(); });
      message.body["on_gpu"] = session_->remarks().effects.device().value_or(Device::cpu).has_gpu();
      return message;
    }
    case Step::turn: {
      RealClock clock;
      if (samples_.size() > 1) return reply(turn_over(samples_, *session_, body.at("limits")));
      return reply(time_turn(clock, [&] { session_->infer(); }, body.at("limits")));
    }
    case Step::infer:
      session_->replace_inputs(std::move(request.tensors));
      session_->run();
      session_->get_outputs();
      break;
    case Step::stream: stepper_.emplace(*session_, body.at("plan").get<StreamPlan>()); break;
    case Step::steps: {
      if (!request.tensors.empty()) stepper_.value().take(request.tensors);
      std::vector<Tensor> block = stepper_.value().work();
      return {{{"done", stepper_->is_done()}}, std::move(block)};
    }
    case Step::outputs: return {Json::object(), session_->outputs()};
    case Step::inner_tensors: return hand_over(std::exchange(inner_tensors_, {}));
    case Step::findings: {
      Packet message = with_findings({});
      session_->ask_for_advice();
      message.body["remarks"] = session_->remarks();
      return message;
    }
    case Step::unload:
      if (session_ && session_->is_loaded())
        return with_findings(timed([&] { session_->unload(); }));
      break;
  }
  return {};
}

void Worker::open(Packet request) {
  Observer observer;
  const auto observe = request.body.at("observe").get<nng_observe>();
  if (observe == NNG_OBSERVE_OPERATORS) {
    observer.on_operator = [this](const nng_operator& op) { operators_.push_back(event_of(op)); };
  } else if (observe == NNG_OBSERVE_TENSORS) {
    observer.on_tensor = [this](const InnerTensor& inner) {
      inner_tensors_.push_back({inner.operator_name, inner.operator_type, copy_of(inner.tensor)});
    };
  }
  samples_.resize(request.body.at("samples"));
  for (std::size_t i = 0; i < request.tensors.size() && samples_.size() > 1; ++i)
    samples_[i * samples_.size() / request.tensors.size()].push_back(request.tensors[i]);
  request.tensors.resize(request.tensors.size() / samples_.size());
  session_ = std::make_unique<Session>(request.body.at("settings"), std::move(request.tensors),
                                       request.body.at("work_dir"), std::move(observer));
}

// All the remarks, and the operators' times that have not been given yet.
Packet Worker::with_findings(Packet message) {
  message.body["peak_rss_mb"] = os::own_peak_rss_mb();
  message.body["remarks"] = session_->remarks();
  message.body["operators"] = std::exchange(operators_, {});
  return message;
}

void run_worker() {
  // Or what a runtime printed just before it crashed would be lost.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  const os::Channel channel(os::join_parent());
  Worker worker;
  while (const auto request = channel.receive()) {
    if (!channel.send(encode(worker.answer(decode(*request))))) break;
  }
  // Runtimes' static destructors have nothing to add, and some crash.
  std::_Exit(0);
}

}  // namespace nngauge
