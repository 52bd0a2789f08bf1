#include "measure/runner.h"

#include <fstream>
#include <mutex>

#include "base/codes.h"
#include "measure/journal.h"
#include "measure/protocol.h"
#include "measure/runtime_log.h"
#include "measure/stream.h"
#include "os/log_file.h"

namespace nngauge {

namespace {

// Runtimes in this process share its standard output, and a crash must have one suspect.
std::unique_lock<std::mutex> lock_for(const Conditions& conditions) {
  static std::mutex mutex;
  return conditions.in_process ? std::unique_lock(mutex) : std::unique_lock<std::mutex>();
}

}  // namespace

Runner::Runner(FedCase fed, const Conditions& conditions, Control control)
    : fed_(std::move(fed)),
      conditions_(conditions),
      control_(std::move(control)),
      log_(os::create_log(folder_.path() / "log")),
      link_(conditions.in_process ? link_in_process(log_) : link_to_process(log_, control_)) {}

Runner::~Runner() {
  // A worker's process is just ended. Here the unload is a step, so that a journal can blame it.
  Closing closing;
  try {
    if (conditions_.in_process) unload(closing);
  } catch (const std::exception&) {
    closing = {};  // What else went wrong has been reported, or spoils nothing.
  }
  {
    const auto lock = lock_for(conditions_);
    link_.reset();
    if (Journal* const journal = conditions_.site.journal;
        journal != nullptr && closing.unload_warning)
      add_once(journal->notes, Note(*closing.unload_warning));
  }
  if (const std::string text = printed(); !text.empty()) control_.log(fed_.settings.model, text);
}

RuntimeInfo Runner::probe(Probing probing) {
  const Json body{{"backend", fed_.settings.backend}, {"probing", probing}};
  return ask(Step::probe, {body}).body.at("value");
}

ModelInfo Runner::describe() {
  const Json body{{"backend", fed_.settings.backend},
                  {"model", fed_.settings.model},
                  {"choices", fed_.settings.options}};
  return ask(Step::describe, {body}).body.at("value");
}

void Runner::load() {
  const auto work_dir = folder_.path() / "work";
  std::filesystem::create_directory(work_dir);
  const Json body{{"settings", fed_.settings},
                  {"observe", fed_.observe},
                  {"samples", fed_.samples},
                  {"work_dir", work_dir.string()}};
  ask(Step::open, {body, fed_.inputs});
  owes_unload_ = fed_.unloads;
  stages_.load_model_ms = time(Step::load_model);
  stages_.init_tensors_ms = time(Step::init_tensors);
}

void Runner::start() {
  load();
  stages_.run_model_ms = time(Step::run_model);
  const Json last = ask(Step::get_result, {}).body;
  last.at("ms").get_to(stages_.get_result_ms);
  last.at("on_gpu").get_to(on_gpu_);
  rest();
}

Turn Runner::take_turn(const TurnLimits& limits) {
  // The limit is for one inference, and a turn has at least two.
  const std::int64_t more_ns = limits.settle_ns + limits.length_ns + limits.pause_ns;
  const double extra_s =
      (conditions_.timeout_on(fed_.settings.device) + static_cast<double>(more_ns) / 1e9) *
      static_cast<double>(fed_.samples);
  Turn turn = ask(Step::turn, {{{"limits", limits}}}, extra_s).body.at("value");
  constexpr std::int64_t sensing_period_ns = 250'000'000;
  if (!sensed_ns_ || turn.end_ns - *sensed_ns_ >= sensing_period_ns) {
    turn.reading = os::read_sensors();
    sensed_ns_ = turn.end_ns;
  }
  rest();
  return turn;
}

std::vector<Tensor> Runner::outputs() {
  Packet reply = ask(Step::outputs, {});
  rest();
  return std::move(reply.tensors);
}

std::vector<Tensor> Runner::infer(std::vector<Tensor> inputs) {
  ask(Step::infer, {Json::object(), std::move(inputs)});
  return outputs();
}

void Runner::start_stream(const StreamPlan& plan) {
  load();
  ask(Step::stream, {{{"plan", plan}}});
}

std::vector<Tensor> Runner::run_steps(std::vector<Tensor> block) {
  std::vector<Tensor> blocks;
  for (bool done = false; !done;) {
    control_.go_on();
    const Packet reply = ask(Step::steps, {Json::object(), std::exchange(block, {})}, 1);
    blocks.insert(blocks.end(), reply.tensors.begin(), reply.tensors.end());
    done = reply.body.at("done");
  }
  if (fed_.settings.threads > 1) rest();
  return blocks;
}

std::vector<InnerTensor> Runner::inner_tensors() {
  Packet reply = ask(Step::inner_tensors, {});
  std::vector<InnerTensor> tensors;
  for (const Json& op : reply.body.at("value")) {
    tensors.push_back({op.at(0), op.at(1), std::move(reply.tensors.at(tensors.size()))});
  }
  return tensors;
}

Closing Runner::close() {
  Closing closing;
  if (fed_.observe == NNG_OBSERVE_TENSORS) closing.inner_tensors = inner_tensors();
  closing.stages = stages_;
  take_findings(ask(Step::findings, {}).body, closing);
  unload(closing);
  // In this process, the destructor does that under the lock.
  if (!conditions_.in_process) link_.reset();
  if (std::error_code error; conditions_.in_process && !closing.stages.unload_ms) {
    const std::uintmax_t bytes = std::filesystem::file_size(fed_.settings.model, error);
    closing.left_bytes = error ? 0 : bytes;
  }
  closing.files = collect_files(std::exchange(closing.remarks.artifacts, {}));
  if (auto note = condense_log(printed())) closing.remarks.notes.push_back(std::move(*note));
  closing.kept_spinning = kept_spinning_;
  return closing;
}

void Runner::take_findings(const Json& body, Closing& closing) const {
  for (const Json& event : body.at("operators"))
    closing.operators.push_back(event.get<OperatorEvent>());
  body.at("remarks").get_to(closing.remarks);
  if (!conditions_.in_process) body.at("peak_rss_mb").get_to(closing.peak_rss_mb);
}

// Some runtimes give their last findings only here.
void Runner::unload(Closing& closing) {
  if (!std::exchange(owes_unload_, false)) return;
  try {
    const Json body = ask(Step::unload, {}).body;
    if (body.empty()) return;  // The load had failed.
    take_findings(body, closing);
    if (!closing.remarks.effects.skips_unload())
      closing.stages.unload_ms = body.at("ms").get<double>();
  } catch (const UserError& error) {
    const std::string model = std::filesystem::path(fed_.settings.model).filename();
    closing.unload_warning =
        Message(Code::unload_failed, {{"model", model}, {"cause", without_place(error.message())}});
  } catch (const Cancelled&) {
    return;  // The round was measured, and counts.
  }
}

Packet Runner::reach_worker(Step step, Packet request, double limit_s) {
  const auto lock = lock_for(conditions_);
  std::optional<Journal::Entry> entry;
  if (Journal* const journal = conditions_.site.journal;
      journal != nullptr && conditions_.in_process) {
    entry.emplace(*journal, json_text(Json::array({fed_.settings, fed_.observe, step})));
  }
  return link_->ask(std::move(request), limit_s);
}

Packet Runner::ask(Step step, Packet request, double extra_s) {
  request.body["step"] = step;
  Packet reply;
  const Device device = fed_.settings.device;
  const double limit_s =
      step == Step::unload ? conditions_.timeout_s : conditions_.timeout_on(device);
  try {
    reply = reach_worker(step, std::move(request), limit_s + extra_s);
  } catch (const UserError& error) {
    Message cause = error.message();
    if (step == Step::load_model && device == Device::npu && !cause.is(Code::timed_out))
      cause = {Code::npu_load_died, {{"cause", cause}}};
    if (step != Step::probe && device == Device::gpu && !cause.is(Code::timed_out))
      cause = {Code::gpu_died, {{"cause", cause}}};
    reply.body = {{"failure", Failure{cause}}};
  }
  if (!reply.body.contains("failure")) return reply;
  Failure failure = reply.body.at("failure");
  if (failure.unavailable) raise(failure);
  if (const auto log = condense_log(printed()))
    failure.cause = {Code::with_runtime_log, {{"cause", failure.cause}, {"log", *log}}};
  // To a user, reading what a model declares is the start of loading it.
  const Step stage = step == Step::describe ? Step::load_model : step;
  throw UserError(within(std::string(name_of(stage)), failure.cause));
}

double Runner::time(Step step) { return ask(step, {}).body.at("ms"); }

void Runner::rest() {
  // One thread leaves no pool to spin.
  if (conditions_.in_process && fed_.settings.threads == 1) return;
  kept_spinning_ = kept_spinning_ || !link_->rest();
}

std::string Runner::printed() const {
  constexpr std::streamsize max_bytes = 1 << 20;
  std::ifstream file(folder_.path() / "log", std::ios::ate);
  std::string text(std::clamp<std::streamsize>(file.tellg(), 0, max_bytes), '\0');
  file.seekg(0).read(text.data(), std::ssize(text));
  return text;
}

}  // namespace nngauge
