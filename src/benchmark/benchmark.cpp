#include "benchmark/benchmark.h"

#include "base/codes.h"
#include "benchmark/check.h"
#include "benchmark/fp16_range.h"
#include "benchmark/sample_timing.h"
#include "benchmark/streams.h"
#include "benchmark/timing.h"
#include "benchmark/workloads.h"
#include "measure/executor.h"
#include "models/open.h"
#include "os/clock.h"

namespace nngauge {
namespace {

constexpr std::size_t max_group = 8;

CaseResult blank_result(const Case& one, const RuntimeInfo& runtime) {
  const Model& model = *one.model;
  CaseResult result{.model = model.path,
                    .sha256 = model.sha256,
                    .size_bytes = model.size_bytes,
                    .companion_sha256 = model.companion_sha256,
                    .backend = one.settings.backend,
                    .runtime_version = runtime.version,
                    .device = one.settings.device,
                    .threads = one.settings.threads,
                    .precision = one.settings.precision,
                    .options = one.settings.options};
  add_all(result.notes, model.info.notes);
  result.weights = model.stored_weights();
  return result;
}

// One round. A single short turn still shows outputs that drift.
BenchmarkSettings for_verdicts_alone(BenchmarkSettings settings) {
  Schedule& schedule = settings.schedule;
  settings.batches = {};
  schedule.rounds = 1;
  schedule.warm_s = std::min(schedule.warm_s, 1e-9);
  schedule.pause_ms = 0;
  schedule.pace.turn_ns = schedule.pace.settle_ns = 0;
  return settings;
}

// Whether the reference may run during the case's cold stages, on cores that the case leaves free.
bool can_run_beside(const BenchmarkSettings& settings, const std::vector<Case>& cases) {
  const Conditions& conditions = settings.conditions;
  if (!settings.check_comes_first || settings.reference == nullptr || cases.size() != 1 ||
      !conditions.cores.empty() || cases[0].settings.device != Device::cpu ||
      settings_for(*settings.reference).device != Device::cpu) {
    return false;
  }
  const double mb = needed_mb(*settings.reference, {}) + needed_mb(*cases[0].model, {});
  return room_for(cases[0].settings.threads, mb, conditions) > 1;
}

// The first case that is timed becomes the base. It joins every later group, so that all ratios
// are to one case.
class Groups {
 public:
  Groups(const BenchmarkSettings& settings, const std::vector<Case>& cases, Inputs& inputs,
         Runtimes& runtimes, const Control& control)
      : settings_(settings),
        cases_(cases),
        inputs_(inputs),
        runtimes_(runtimes),
        control_(control),
        reference_(inputs, settings.reference, settings.conditions, control),
        fp16_range_(inputs, settings.reference, settings.conditions, control) {}

  Benchmarked run() && {
    done_.run.method = method_of(settings_);
    done_.advice.resize(cases_.size());
    for (const Case& one : cases_) {
      results_.push_back(blank_result(one, runtimes_.of(one.settings.backend)));
      results_.back().dims = inputs_.dims(*one.model, one.shape_set);
    }
    const auto count = static_cast<double>(cases_.size());
    for (std::size_t number = 0; next_ < cases_.size(); ++number) {
      const auto from = static_cast<double>(next_);
      std::vector<MeasuredCase> group = next_group();
      if (group.empty()) break;
      const Control part = control_.part(from / count, (static_cast<double>(next_) - from) / count);
      const double timed = inputs_.sample_count() > 1 || inputs_.is_stream() ? 0.5 : 1;
      const Series base = measure(group, part.part(0, timed));
      if (reference_runs_beside_) await_reference(group[0]);
      if (settings_.all_samples) announce_samples(group, inputs_.sample_count(), control_);
      check(group, part.part(timed, 1 - timed));
      drop_changed(group);
      record(group, number, base);
      sample_timing_.reset();
    }
    std::erase_if(timed_,
                  [&](const TimedCase& t) { return results_[t.index].status != Status::ok; });
    int most = 0;
    for (const CaseResult& item : results_) most = std::max(most, item.rounds);
    if (most > 0 && (settings_.resolve_percent ||
                     (settings_.schedule.least_rounds > 0 && !control_.cancelled())))
      done_.run.method.rounds = most;
    if (settings_.resolve_percent) done_.run.method.resolved = are_ratios_resolved();
    add_rankings(done_.run, std::move(timed_), cases_, inputs_);
    return std::move(done_);
  }

 private:
  [[nodiscard]] bool are_ratios_resolved() const {
    return base_ && std::all_of(results_.begin(), results_.end(), [&](const CaseResult& item) {
             const auto& own = item.relative;
             if (!own) return !item.latency_ms || item.device.is_software();
             return is_resolved(own->ratio, own->ci95, *settings_.resolve_percent);
           });
  }

  // The next cases that can be fed, as many as a group and the memory hold beside the base.
  std::vector<MeasuredCase> next_group() {
    double room_mb =
        0.8 * executor_of(settings_.conditions.site).machine().free_memory_mb.value_or(1e9);
    if (base_) room_mb -= needed_mb(*base_->of->model, base_->feed);
    std::vector<MeasuredCase> group;
    for (std::size_t size = base_ ? 1 : 0; next_ < cases_.size() && size < max_group; ++next_) {
      const Case& next = cases_[next_];
      MeasuredCase one{next_, &next, &results_[next_]};
      const bool fed = attempt(*one.result, [&] {
        control_.go_on();
        runtimes_.require(next.model->format, next.settings.device);
        next.model->require_readable();
        one.feed = feed_with_reference(next);
      });
      if (!fed) continue;
      room_mb -= needed_mb(*next.model, one.feed);
      if (room_mb < 0 && size >= 2) break;
      one.result->inputs = infos_of(one.feed.tensors);
      add_all(one.result->notes, one.feed.notes);
      group.push_back(std::move(one));
      ++size;
    }
    return group;
  }

  // In these two the reference's failure comes before the case's own, even if it runs beside it.
  Feed feed_with_reference(const Case& one) {
    if (reference_runs_beside_) {
      reference_.start(one.shape_set);
    } else {
      reference_.require({one.shape_set});
    }
    try {
      return inputs_.feed(*one.model, {one.shape_set});
    } catch (const UserError&) {
      reference_.require({one.shape_set});
      throw;
    }
  }

  void await_reference(const MeasuredCase& one) {
    try {
      reference_.require({one.of->shape_set});
      one.result->notes.emplace_back("the reference ran on another core during its cold stages");
    } catch (const UserError& error) {
      give_up(*one.result, failure_of(error));
    } catch (const Cancelled&) {
      return;  // The check finds that too.
    }
  }

  // Returns the samples that the base gave beside this group.
  Series measure(std::vector<MeasuredCase>& group, const Control& control) {
    Plan plan{.schedule = settings_.schedule, .conditions = settings_.conditions};
    // Cases that could not be fed leave their time to the others.
    const std::size_t waiting = group.size() + cases_.size() - next_;
    plan.schedule.warm_s =
        time_left_s_ * static_cast<double>(group.size()) / static_cast<double>(waiting);
    time_left_s_ -= plan.schedule.warm_s;
    for (const MeasuredCase& one : group) plan.cases.push_back(for_timing(*one.of, one.feed));
    if (base_) plan.cases.push_back(for_timing(*base_->of, base_->feed));
    if (inputs_.times_all_samples() && plan.schedule.warm_s > 0 &&
        !is_emulated(plan.conditions.site))
      sample_timing_.emplace(group, base_ ? base_->of : nullptr, inputs_);
    std::vector<Measurement> measurements = execute_batches(std::move(plan), control);
    for (std::size_t i = 0; i < group.size(); ++i) {
      group[i].measurement = std::move(measurements[i]);
      if (const auto& failure = group[i].measurement.failure) give_up(*group[i].result, *failure);
    }
    return base_ ? series_of(measurements.back()) : Series{};
  }

  // Gives a measurement for each case that has not failed so far.
  [[nodiscard]] std::vector<Measurement> execute_batch(const Plan& plan,
                                                       const std::vector<Measurement>& so_far,
                                                       const Control& control) {
    const auto without_failed = [&]<class T>(std::vector<T> by_case) {
      std::vector<T> kept;
      for (std::size_t i = 0; i < so_far.size(); ++i) {
        if (!so_far[i].failure) kept.push_back(std::move(by_case[i]));
      }
      return kept;
    };
    if (sample_timing_) return without_failed(sample_timing_->execute(plan, control));
    return execute({without_failed(plan.cases), plan.schedule, plan.conditions}, control);
  }

  [[nodiscard]] std::vector<Measurement> execute_batches(Plan plan, const Control& control) {
    const auto base = base_ ? std::optional(plan.cases.size() - 1) : std::nullopt;
    const auto [schedule, batches] =
        settings_.resolve_percent
            ? plan_resolving(*settings_.resolve_percent, plan.schedule, plan.cases.size(), base)
            : Resolving{plan.schedule, settings_.batches};
    const auto& [most, usual, wants_more] = batches;
    plan.schedule = schedule;
    const double share = 1.0 / usual;
    std::vector<Measurement> all(plan.cases.size());
    all = execute_batch(plan, all, control.part(0, share));
    plan.schedule.keeps_outputs = false;
    for (int batch = 1; batch < most; ++batch) {
      if (control.cancelled() || !wants_more(all)) break;
      ++plan.schedule.seed;
      for (std::size_t i = 0; i < all.size(); ++i)
        plan.cases[i].unloads = plan.cases[i].unloads && !all[i].failed_to_unload();
      append_batch(
          all, execute_batch(plan, all, control.part(std::min(batch, usual - 1) * share, share)));
    }
    return all;
  }

  void check(const std::vector<MeasuredCase>& group, const Control& control) {
    if (inputs_.settings().stream.carries.empty())
      warn_of_state(group, settings_.reference, reference_);
    if (inputs_.is_stream() && settings_.all_samples) {
      check_streams(group, settings_, inputs_, reference_, control);
    } else {
      check_group(group, settings_, inputs_, reference_, control);
    }
  }

  // Their figures would stand under the hash of another file. That is also the cause of any error.
  void drop_changed(const std::vector<MeasuredCase>& group) const {
    for (const MeasuredCase& one : group) {
      try {
        require_unchanged(*one.of->model);
        if (settings_.reference != nullptr) require_unchanged(*settings_.reference);
      } catch (const UserError& error) {
        give_up(*one.result, failure_of(error));
      }
    }
  }

  // This comes after the check, which may find an error: such a case gets no timing.
  void record(const std::vector<MeasuredCase>& group, std::size_t number, Series base) {
    for (const MeasuredCase& one : group) {
      CaseResult& result = *one.result;
      if (result.error) continue;
      constexpr std::array by_verdict{Status::ok, Status::unproven, Status::inaccurate};
      if (result.accuracy)
        result.status = by_verdict.at(static_cast<std::size_t>(result.accuracy->verdict));
      add_effects(result, one.measurement);
      fp16_range_.explain(*one.of, result);
      done_.advice[one.index] = one.remarks().advice;
      if (is_emulated(settings_.conditions.site)) continue;
      add_timing(result, one.measurement, start_ns_, looks_);
      if (sample_timing_) sample_timing_->add_figures(*one.of, result);
      set_real_time_factor(result);
      Series series = series_of(one.measurement);
      if (series.empty() || result.device.is_software()) continue;
      if (!base_) {
        base_ = MeasuredCase{one.index, one.of, one.result, one.feed};
        base = series;
      }
      if (base.empty()) {
        result.notes.emplace_back(Code::no_ratio);
        continue;
      }
      LogRatios ratios = log_ratios(series, base);
      result.relative = relative_of(ratios, looks_);
      timed_.push_back({one.index, number, std::move(series), std::move(ratios), looks_});
    }
  }

  const BenchmarkSettings& settings_;
  const std::vector<Case>& cases_;
  Inputs& inputs_;
  Runtimes& runtimes_;
  const Control& control_;
  Reference reference_;
  Fp16Range fp16_range_;
  Benchmarked done_;
  std::vector<CaseResult>& results_ = done_.run.cases;
  bool reference_runs_beside_ = can_run_beside(settings_, cases_);
  Looks looks_ = settings_.resolve_percent ? Looks::many : Looks::one;
  std::int64_t start_ns_ = os::now_ns();
  double time_left_s_ = settings_.schedule.warm_s;
  std::size_t next_ = 0;  // The first case that no group has taken yet.
  std::optional<MeasuredCase> base_;
  std::optional<SampleTiming> sample_timing_;  // Of the group at hand.
  std::vector<TimedCase> timed_;
};

}  // namespace

Benchmarked benchmark(const BenchmarkSettings& settings, const std::vector<Case>& cases,
                      Inputs& inputs, Runtimes& runtimes, const Control& control) {
  const BenchmarkSettings own =
      is_emulated(settings.conditions.site) ? for_verdicts_alone(settings) : settings;
  return Groups(own, cases, inputs, runtimes, control).run();
}

Method method_of(const BenchmarkSettings& settings) {
  const Schedule& schedule = settings.schedule;
  const Conditions& conditions = settings.conditions;
  Method method{schedule.rounds,       schedule.warm_s, schedule.pause_ms, schedule.seed,
                conditions.in_process, std::nullopt,    conditions.cores,  conditions.cool_to_c};
  method.resolve_percent = settings.resolve_percent;
  if (is_emulated(conditions.site)) method.time_s = 0;
  if (settings.reference != nullptr) method.reference = settings.reference->path;
  return method;
}

void give_up(CaseResult& result, const Failure& failure) {
  result.status = failure.unavailable ? Status::unavailable : Status::error;
  result.error = failure.cause.text;
  result.cause = failure.cause;
  result.accuracy.reset();
  result.stream.reset();
}

}  // namespace nngauge
