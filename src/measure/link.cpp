#include "measure/link.h"

#include "base/codes.h"
#include "measure/protocol.h"
#include "measure/worker.h"
#include "os/channel.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/log_file.h"
#include "os/process.h"

namespace nngauge {
namespace {

void check_time(std::int64_t asked_ns, double limit_s) {
  if (os::seconds_since(asked_ns) > limit_s) {
    fail(Code::timed_out, {{"seconds", fmt::format("{:.3g}", limit_s)}});
  }
}

std::vector<std::string>& own_start() {
  static std::vector<std::string> words;
  return words;
}

std::vector<std::string> worker_command() {
  std::vector<std::string> words = own_start();
  if (words.empty()) words.push_back(os::own_binary());
  words.emplace_back(worker_argument);
  return words;
}

class ProcessLink : public Link {
 public:
  ProcessLink(const os::Descriptor& log, const Control& control)
      : control_(control),
        child_(worker_command(), log),
        channel_(child_.take_socket(), [this] { while_waiting(); }) {}

  Packet ask(Packet request, double limit_s) override {
    asked_ns_ = os::now_ns();
    limit_s_ = limit_s;
    child_.thaw();
    const auto reply = channel_.send(encode(request)) ? channel_.receive() : std::nullopt;
    if (!reply) fail(Code::crashed, {{"how", child_.finish()}});
    return decode(*reply);
  }

  bool rest() override {
    child_.freeze();
    return true;
  }

 private:
  void while_waiting() const {
    // A short step may finish, so that its round still counts.
    constexpr std::int64_t grace_ns = 500'000'000;
    if (control_.cancelled() && os::now_ns() - asked_ns_ > grace_ns) throw Cancelled();
    check_time(asked_ns_, limit_s_);
  }

  const Control& control_;
  os::Child child_;
  os::Channel channel_;
  std::int64_t asked_ns_ = 0;
  double limit_s_ = 0;
};

class DirectLink : public Link {
 public:
  explicit DirectLink(const os::Descriptor& log) : log_(log) {}
  ~DirectLink() override {
    const os::Redirect redirect(log_);
    worker_.reset();
  }

  Packet ask(Packet request, double limit_s) override {
    const os::Redirect redirect(log_);
    const std::int64_t asked_ns = os::now_ns();
    Packet reply = worker_->answer(std::move(request));
    check_time(asked_ns, limit_s);
    for (Tensor& tensor : reply.tensors) tensor = copy_of(tensor);
    return reply;
  }

  // Thread pools spin for some tens of milliseconds after a run.
  bool rest() override { return os::wait_until_idle(std::chrono::milliseconds(300)); }

 private:
  const os::Descriptor& log_;
  std::unique_ptr<Worker> worker_ = std::make_unique<Worker>();
};

}  // namespace

void start_workers_with(std::vector<std::string> words) { own_start() = std::move(words); }

std::unique_ptr<Link> link_to_process(const os::Descriptor& log, const Control& control) {
  return std::make_unique<ProcessLink>(log, control);
}

std::unique_ptr<Link> link_in_process(const os::Descriptor& log) {
  return std::make_unique<DirectLink>(log);
}

}  // namespace nngauge
