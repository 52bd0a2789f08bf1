// The side that holds a runtime and the stopwatch, be it in a process of its own or in this one.
#pragma once

#include <memory>

#include "backend/session.h"
#include "measure/stream.h"
#include "profile/profile.h"

namespace nngauge {

struct Packet;

class Worker {
 public:
  Worker() = default;
  // A model that is still loaded stays so: only the step for it unloads, since that may crash.
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  // A failure is a reply too. Tensors in a reply are valid until the next request.
  Packet answer(Packet request);

 private:
  Packet carry_out(Packet request);
  void open(Packet request);
  Packet with_findings(Packet message);

  std::vector<OperatorEvent> operators_;
  std::vector<InnerTensor> inner_tensors_;
  std::unique_ptr<Session> session_;
  std::vector<std::vector<Tensor>> samples_;
  std::optional<Stepper> stepper_;
};

// A program that measures must call run_worker when this is its only argument.
inline constexpr const char* worker_argument = "--worker";
[[noreturn]] void run_worker();

}  // namespace nngauge
