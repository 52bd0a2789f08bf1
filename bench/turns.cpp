// `bench_turns DEVICE MODEL ROUNDS SECONDS SETTLE_MS [NEIGHBOUR]`: a worker and a bare loop take
// turns with the model, and with a neighbour that empties the caches. Prints the worker over the
// bare loop.
#include <fmt/format.h>
#include <unistd.h>

#include <iomanip>
#include <sstream>

#include "base/json.h"
#include "benchmark/timing.h"
#include "inputs/inputs.h"
#include "measure/worker.h"
#include "models/case.h"
#include "models/open.h"
#include "os/clock.h"
#include "os/log_file.h"
#include "os/process.h"

namespace nngauge {
namespace {

class BareLoop : public LoadedCase {
 public:
  BareLoop(const std::vector<std::string>& command, const os::Descriptor& log)
      : child_(command, log), socket_(child_.take_socket()) {}

  void start() override { take_turn({}); }

  Turn take_turn(const TurnLimits&) override {
    Turn turn{os::now_ns()};
    std::string line;
    std::array<char, 4096> piece{};
    for (ssize_t size = write(socket_.get(), "!", 1); !line.ends_with('\n');
         line.append(piece.data(), size)) {
      size = read(socket_.get(), piece.data(), piece.size());
      if (size <= 0) fail("the bare loop {}", child_.finish());
    }
    turn.end_ns = os::now_ns();
    std::istringstream words(line);
    words >> peak_kb_ >> value_;
    for (std::int64_t ns = 0; words >> ns;) turn.samples_ms.push_back(to_ms(ns));
    return turn;
  }

  std::vector<Tensor> outputs() override {
    return {{{"", DType::float32, {1}}, Bytes::own(std::vector{value_})}};
  }
  Closing close() override { return {.peak_rss_mb = peak_kb_ / 1024}; }

 private:
  os::Child child_;
  os::Descriptor socket_;
  double peak_kb_ = 0;
  float value_ = 0;
};

FedCase noise_for(const Model& model) {
  return {settings_for(model), Inputs({}, {}, &model).feed(model).tensors};
}

void write_task(const Model& model, const Tensor& input, const std::string& path) {
  std::ostringstream task;
  task << std::quoted(model.path) << ' ' << std::quoted(input.info.name)
       << fmt::format(" {} {}", input.info.shape.size(), fmt::join(input.info.shape, " "));
  for (const TensorInfo& output : model.info.outputs) task << ' ' << std::quoted(output.name);
  os::write_file(path, task.str());
  os::write_file(path + ".bin", input.data.text());
}

Json take_turns(const std::string& device, const std::vector<std::string>& arguments) {
  const Model model = open_model(arguments.at(0), {}, {});
  std::vector cases_fed{noise_for(model)};
  cases_fed[0].settings.device = parse_enum<Device>(device).value();
  if (arguments.size() > 4) cases_fed.push_back(noise_for(open_model(arguments[4], {}, {})));
  const os::TempDir folder;
  const std::vector<std::string> bare{
      os::own_binary().parent_path() / "bench" / ("bare_" + model.backend()),
      folder.path() / "task", arguments.at(3), device};
  write_task(model, cases_fed[0].inputs.at(0), bare[1]);
  const os::Descriptor log = os::create_log(folder.path() / "log");

  const auto play = [&](const std::vector<std::size_t>& cases, const Schedule& round,
                        const Control& control) {
    const auto make = [&](std::size_t i) -> std::unique_ptr<LoadedCase> {
      if (cases[i] == 0) return std::make_unique<BareLoop>(bare, log);
      return std::make_unique<Runner>(cases_fed[cases[i] - 1], Conditions(), control);
    };
    return play_round(cases.size(), make, round, control);
  };
  const Schedule schedule{std::stoi(arguments.at(1)), std::stod(arguments.at(2))};
  const auto measured = measure_in_rounds(cases_fed.size() + 1, play, schedule, {});
  Json figures;
  for (const std::size_t i : {0, 1}) {
    if (measured[i].failure) raise(*measured[i].failure);
    figures[i == 0 ? "bare" : "worker"] = {
        {"ms", typical_value(series_of(measured[i])).value},
        {"peak_mb", measured[i].rounds.back().closing.peak_rss_mb},
        {"value", measured[i].first_outputs.at(0).values<float>()[0]}};
  }
  figures["effective"] = measured[1].rounds.back().closing.remarks.effects;
  figures["relative"] = relative_of(log_ratios(series_of(measured[1]), series_of(measured[0])));
  return figures;
}

}  // namespace
}  // namespace nngauge

// NOLINTNEXTLINE(bugprone-exception-escape): an exception's text is all that a benchmark needs.
int main(int argc, char** argv) {
  if (argc == 2 && std::string_view(argv[1]) == nngauge::worker_argument) nngauge::run_worker();
  if (argc < 2) return 2;
  fmt::print("{}\n", nngauge::json_text(nngauge::take_turns(argv[1], {argv + 2, argv + argc})));
}
