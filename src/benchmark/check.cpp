#include "benchmark/check.h"

namespace nngauge {
namespace {

struct GroupCheck {
  const BenchmarkSettings& settings;
  Inputs& inputs;
  Reference& reference;
  const Control& control;

  std::optional<Accuracy> judge_outputs(const MeasuredCase& one, const std::vector<Tensor>& outputs,
                                        std::size_t sample, Notes& notes) const {
    const auto& [model, load, shape_set] = *one.of;
    const auto computed = one.remarks().effects.arithmetic();
    Judging judging = settings.judging;
    judging.row =
        loosest({row_for_file(model->info), row_for_run(load.precision, load.device, computed)});
    if (load.device == Device::npu && judging.row == LimitRow::fp16 && computed != Arithmetic::fp16)
      add_once(notes, "an NPU may compute in fp16 whatever is asked, so the fp16 limits apply");
    return reference.check(*model, outputs, {shape_set, sample}, judging, notes);
  }

  void check_timed_sample(const MeasuredCase& one) const {
    const Measurement& measurement = one.measurement;
    if (measurement.rounds.empty()) throw Cancelled();
    CaseResult& result = *one.result;
    result.outputs = infos_of(measurement.first_outputs);
    if (settings.dump != nullptr) {
      settings.dump->write(result, one.feed, measurement.first_outputs);
      if (dumps_layers(result.options))
        dump_layers(result, {one.of->settings, one.feed.tensors}, settings.conditions, control);
    }
    result.accuracy = judge_outputs(one, measurement.first_outputs, 0, result.notes);
    if (!result.accuracy) add_all(result.notes, non_finite_outputs(measurement.first_outputs));

    const auto drift = output_drift(measurement.first_outputs, measurement.last_outputs);
    if (!drift) return;
    result.notes.push_back(*drift);
    if (!result.accuracy || result.accuracy->verdict == Verdict::fail) return;
    auto last = judge_outputs(one, measurement.last_outputs, 0, result.notes);
    if (last && last->verdict == Verdict::fail) {
      last->notes.emplace_back("the first inference was right; these figures are of the last");
      result.accuracy = std::move(last);
    }
  }

  // One sample at a time through all cases, so that memory does not grow with their number.
  void check_other_samples(const std::vector<MeasuredCase>& group) const {
    const std::size_t count = inputs.sample_count();
    const std::string first_name = inputs.sample_name(0);
    if (first_name.empty()) return;
    std::vector<std::unique_ptr<Sequence>> sequences;
    for (const MeasuredCase& one : group) {
      sequences.push_back(run_samples(*one.of->model, for_timing(*one.of, {}).settings,
                                      {one.of->shape_set, 1}, count, inputs, settings.conditions,
                                      control));
      CaseResult& result = *one.result;
      result.notes.emplace_back(
          fmt::format("of {} samples the first, {}, is the one that is timed{}", count, first_name,
                      result.dump_dir ? " and dumped" : ""));
      if (!result.accuracy) continue;
      Accuracy first = std::exchange(*result.accuracy, {});
      add_sample(*result.accuracy, std::move(first), first_name);
    }
    for (std::size_t sample = 1; sample < count && !control.cancelled(); ++sample) {
      control.progress(static_cast<double>(sample) / static_cast<double>(count),
                       fmt::format("sample {} of {}", sample + 1, count));
      for (std::size_t i = 0; i < group.size(); ++i) {
        if (!group[i].result->accuracy) continue;
        attempt(*group[i].result, [&] { check_sample(group[i], *sequences[i], sample); });
      }
    }
  }

  void check_sample(const MeasuredCase& one, Sequence& sequence, std::size_t sample) const {
    const std::string name = inputs.sample_name(sample);
    try {
      Notes unused;
      auto accuracy = judge_outputs(one, sequence.next(), sample, unused);
      if (!accuracy) fail("there is no expected output for it. Add one, or remove the sample.");
      add_sample(*one.result->accuracy, std::move(*accuracy), name);
    } catch (const UserError& error) {
      throw UserError(within("sample " + name, error.message()));
    } catch (const Cancelled&) {
      return;  // The timing stands, and so do the samples that were counted.
    }
  }
};

}  // namespace

void check_group(const std::vector<MeasuredCase>& group, const BenchmarkSettings& settings,
                 Inputs& inputs, Reference& reference, const Control& control) {
  const GroupCheck check{settings, inputs, reference, control};
  for (const MeasuredCase& one : group)
    attempt(*one.result, [&] { check.check_timed_sample(one); });
  check.check_other_samples(group);
  reference.unload();
}

}  // namespace nngauge
