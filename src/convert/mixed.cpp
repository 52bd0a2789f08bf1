#include "convert/mixed.h"

#include <algorithm>
#include <tuple>

#include "base/codes.h"
#include "base/json.h"
#include "benchmark/timing.h"
#include "convert/checks.h"
#include "convert/toolbox.h"
#include "measure/executor.h"
#include "measure/round_count.h"
#include "os/clock.h"
#include "os/files.h"

namespace nngauge {
namespace {

struct Try {
  Port port;
  std::vector<KeptLayer> kept;
  MixedTry figures;
  Precision precision = Precision::fp32;  // That it was checked in.
  Json report;                            // As the script's for any other port.
  bool has_tighter_limits = false;        // As so little of it is int8.
};

// Keeping more layers would not end these doubts.
bool cannot_be_proven(const CaseResult& item) {
  if (item.status == Status::unavailable || (item.status == Status::unproven && item.error))
    return true;
  const auto& accuracy = item.accuracy;
  return accuracy && accuracy->doubt &&
         (accuracy->doubt->is(Code::fp16_no_effect) ||
          accuracy->doubt->is(Code::calibrated_on_one_input));
}

// The least is the best: one that passes with few layers, or else one with a small error.
auto rank_of(const Try& one) {
  const MixedTry& figures = one.figures;
  const bool passes = figures.status == Status::ok;
  return std::tuple(!passes, !passes && one.has_tighter_limits, figures.status != Status::unproven,
                    !figures.rel_l2,
                    passes ? static_cast<double>(figures.kept) : figures.rel_l2.value_or(0));
}

class Search {
 public:
  Search(SourceModel& source, Order order, const BenchmarkSettings& checking,
         std::optional<Precision> precision, const Control& control)
      : source_(source),
        order_(std::move(order)),
        checking_(checking),
        precision_(precision),
        control_(control) {
    quiet_.progress = Control().progress;
  }

  // Returns the seconds that it took, without those for installing the quantiser.
  double run(bool searches, double limit_s) {
    install_converter(order_.target, order_.variant, control_);
    start_ns_ = os::now_ns();
    const double converter_s = converter_limit_s(checking_.conditions);
    Json job = prepare_job(order_, "quantise", scratch_.path());
    job["ranked"] = rank_layers(order_, converter_s, control_.part(0, 0.2));
    std::int64_t try_start_ns = os::now_ns();
    const auto answer = [&](const Json& question) -> Json {
      const CaseResult item = check(question);
      const double try_s = os::seconds_since(std::exchange(try_start_ns, os::now_ns()));
      const bool passes = item.status == Status::ok;
      const bool is_first = tries_.size() == 1;
      if (is_first && !passes && (!searches || cannot_be_proven(item))) {
        mixing_.end = MixingEnd::not_searched;
      } else if (!(is_first && passes) && os::seconds_since(start_ns_) + try_s > limit_s) {
        mixing_.end = MixingEnd::out_of_time;
      }
      return {{"passes", passes},
              {"is_tighter", tries_.back().has_tighter_limits},
              {"go_on", mixing_.end == MixingEnd::complete}};
    };
    const Json report = run_script(job, scratch_.path(), limit_s + converter_s, control_, answer);
    mixing_.seconds = os::seconds_since(start_ns_);
    if (tries_.empty()) {
      tries_.push_back({.port = {.order = order_}, .report = report});
      return mixing_.seconds;
    }
    if (report.contains("error"))
      mixing_.end = report.contains("out_of_time") ? MixingEnd::out_of_time : MixingEnd::crashed;
    std::stable_sort(tries_.begin(), tries_.end(),
                     [](const Try& a, const Try& b) { return a.figures.kept < b.figures.kept; });
    const auto best =
        std::min_element(tries_.begin(), tries_.end(),
                         [](const Try& a, const Try& b) { return rank_of(a) < rank_of(b); });
    mixing_.chosen = static_cast<std::size_t>(best - tries_.begin());
    return mixing_.seconds;
  }

  // The chosen try and a few others take turns with the fp32 port.
  void add_speeds(const Port& floats) {
    constexpr std::size_t most = 7;
    const std::size_t count = std::min(most - 1, tries_.size());
    std::set<std::size_t> timed{mixing_.chosen};
    for (std::size_t i = 0; i < count; ++i)
      timed.insert(i * (tries_.size() - 1) / std::max<std::size_t>(count - 1, 1));
    std::erase_if(timed, [&](std::size_t i) { return tries_[i].port.conversion.files.empty(); });
    if (timed.empty()) return;
    std::vector<Case> cases{{&floats.model, settings_for(floats.model)}};
    for (const std::size_t i : timed) {
      const Model& model = tries_[i].port.model;
      cases.push_back({&model, settings_for(model, {.precisions = {tries_[i].precision}})});
    }
    const BenchmarkSettings timing{.schedule = {.rounds = interval_rounds,
                                                .warm_s = 0.4 * static_cast<double>(cases.size()),
                                                .seed = checking_.schedule.seed},
                                   .conditions = checking_.conditions,
                                   .all_samples = false};
    Runtimes runtimes(checking_.conditions, control_);
    const Run run =
        benchmark(timing, cases, source_.inputs(), runtimes, control_.part(0.85, 0.15)).run;
    const CaseResult* item = run.cases.data();
    for (const std::size_t i : timed) {
      ++item;
      if (run.cases[0].relative && item->relative && item->rounds == run.cases[0].rounds)
        tries_[i].figures.speedup = relative_between(run.cases[0], *item);
    }
  }

  // The chosen try's files go to the cache.
  PortFiles keep_files() {
    const Try& chosen = tries_[mixing_.chosen];
    return keep_port(chosen.port.order, chosen.report, scratch_.path());
  }

  void describe(Port& port) {
    if (port.conversion.files.empty()) return;
    mixing_.kept = tries_[mixing_.chosen].kept;
    for (const Try& one : tries_) mixing_.tries.push_back(one.figures);
    port.conversion.kept_in_float = port.order.kept;
    port.conversion.mixing = mixing_;
  }

  [[nodiscard]] const Order& chosen_order() const { return tries_[mixing_.chosen].port.order; }

 private:
  CaseResult check(const Json& question) {
    const auto kept = question.at("kept").get<std::vector<KeptLayer>>();
    mixing_.layers = question.at("layers");
    control_.progress(
        0.85 - 0.65 / (1 + 0.3 * static_cast<double>(tries_.size())),
        fmt::format("{}: checking {} with {} of {} layers kept", name_of(order_.target),
                    name_of(order_.variant), kept.size(), mixing_.layers));
    Order order = order_;
    for (const KeptLayer& layer : kept) order.kept.push_back(layer.name);
    PortFiles made;
    read_member(question, "error", made.error);
    read_member(question, "lacking", made.lacking);
    for (const std::string file : question.value("files", Json::array()))
      made.files.push_back(scratch_.path() / file);
    Port port = source_.open_port(std::move(order), std::move(made));
    const CaseResult item =
        check_ports({&port}, precision_, checking_, source_.inputs(), quiet_).cases[0];
    control_.go_on();
    MixedTry figures{kept.size(), item.status, largest_error(item), std::nullopt, item.size_bytes};
    if (item.accuracy && item.accuracy->task) figures.agreement = item.accuracy->task->agreement;
    const bool is_tighter = order_.variant == Variant::int8_mixed && !kept.empty() &&
                            item.accuracy && !checking_.judging.limits.row &&
                            item.accuracy->precision < LimitRow::int8;
    tries_.push_back({std::move(port), kept, figures, item.precision, question, is_tighter});
    return item;
  }

  SourceModel& source_;
  Order order_;
  const BenchmarkSettings& checking_;
  std::optional<Precision> precision_;
  const Control& control_;
  Control quiet_ = control_;
  os::TempDir scratch_;
  std::int64_t start_ns_ = 0;
  std::vector<Try> tries_;
  Mixing mixing_;
};

}  // namespace

Port& MixedSearches::search(const Port& floats, bool floats_are_right, Variant variant, bool timed,
                            const Control& control) {
  const double share_s = left_s_ / static_cast<double>(waiting_);
  waiting_ -= waiting_ > 1 ? 1 : 0;
  const Order order = source_.order_for(floats, variant);
  if (!can_quantise(order)) return source_.quantise(floats, variant);

  Search search(source_, order, checking_, precision_, control);
  try {
    left_s_ -= search.run(floats_are_right, share_s);
  } catch (const UserError& error) {
    return source_.keep(order, {.error = error.what()});
  }
  if (timed && !is_emulated(checking_.conditions.site)) search.add_speeds(floats);
  Port& port = source_.keep(search.chosen_order(), search.keep_files());
  search.describe(port);
  return port;
}

}  // namespace nngauge
