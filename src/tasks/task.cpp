#include "tasks/task.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "base/codes.h"
#include "base/error.h"
#include "base/text.h"
#include "os/folder.h"
#include "os/job_files.h"

namespace nngauge {
namespace {

// Some are read only with their samples, which a job that fails may never get to.
void note_labels(const std::filesystem::path& path, int depth = 0) {
  constexpr int max_depth = 4;  // It also ends a circle of links.
  if (!os::is_folder(path)) return os::note_input(path);
  const os::Listing listing = os::list_folder(path);
  for (const auto& file : listing.files) os::note_input(file);
  for (const auto& folder : depth < max_depth ? listing.folders : os::Paths())
    note_labels(folder, depth + 1);
}

Message agreement_sentence(const TaskResult& result) {
  constexpr std::array subjects{Code::top_classes, Code::boxes, Code::masks, Code::embeddings,
                                Code::sound_segments};
  const Interval interval = result.ci95.value();
  std::vector<Argument> args{{"task", Message(subjects.at(static_cast<std::size_t>(result.kind)))},
                             {"agreement", percent_text(result.agreement.value())},
                             {"low", percent_text(interval.front())},
                             {"high", percent_text(interval.back())},
                             {"samples", result.samples},
                             {"limit", fmt::format("{:g}%", 100 * result.limit)}};
  if (result.borderline == 0) return {Code::task_agreement, args};
  args.insert(args.end(), {{"clear", percent_text(result.clear_agreement.value())},
                           {"borderline", result.borderline}});
  return {Code::task_agreement_with_borderline, args};
}

}  // namespace

bool is_script(const std::string& decode) {
  return lower_case(std::filesystem::path(decode).extension().string()) == ".py";
}

std::vector<std::pair<std::string, std::string>> unused_flags(const TaskSettings& settings) {
  std::vector<std::pair<std::string, std::string>> unused;
  const auto needs = [&](bool given, const char* flag, bool met, const char* what) {
    if (given && !met) unused.emplace_back(flag, what);
  };
  const auto& kind = settings.kind;
  needs(settings.output.has_value(), "task-output", kind.has_value(), "--task");
  needs(settings.min_agreement.has_value(), "min-agreement", kind.has_value(), "--task");
  needs(settings.decode.has_value(), "decode", kind == TaskKind::boxes, "--task boxes");
  needs(settings.score.has_value(), "score", kind == TaskKind::boxes, "--task boxes");
  needs(settings.iou.has_value(), "iou", kind == TaskKind::boxes, "--task boxes");
  needs(settings.labels.has_value(), "labels", kind && kind <= TaskKind::mask,
        "--task classes, boxes or mask");
  return unused;
}

std::unique_ptr<Task> open_task(const TaskSettings& settings, double timeout_s,
                                const Control& control) {
  for (const auto& [flag, needed] : unused_flags(settings))
    fail("--{} applies to nothing here. Leave it out, or give {}.", flag, needed);
  if (!settings.kind) return nullptr;
  if (settings.labels) note_labels(*settings.labels);
  std::unique_ptr<Task> task;
  switch (*settings.kind) {
    case TaskKind::classes: task = classes_task(settings); break;
    case TaskKind::boxes: task = boxes_task(settings, timeout_s, control); break;
    case TaskKind::mask: task = mask_task(settings); break;
    case TaskKind::embedding: task = embedding_task(settings); break;
    case TaskKind::audio: task = audio_task(settings); break;
  }
  task->settings = settings;
  return task;
}

void conclude_task(const Task& task, Tally& tally, TaskResult& result) {
  tally.flush();
  result.kind = task.settings.kind.value();
  result.limit = task.settings.min_agreement.value_or(task.usual_limit());
  result.agreement = result.clear_agreement = tally.agreement.value();
  result.ci95 = tally.agreement.interval();
  const TaskOutcome outcome = tally.finish(result);
  result.examples = tally.examples.worst_first();

  result.verdict = Verdict::pass;
  if (result.agreement) {
    result.cause = agreement_sentence(result);
    // A share that equals the limit must not miss it by its rounding.
    if (result.clear_agreement < result.limit - 1e-12) result.verdict = Verdict::fail;
  }
  // A limit that the user states decides alone.
  if (result.verdict == Verdict::pass && outcome.outlier && !task.settings.min_agreement) {
    result.verdict = Verdict::fail;
    result.cause = {Code::task_outlier,
                    {{"agreement", result.cause}, {"outlier", *outcome.outlier}}};
  }
  if (result.verdict == Verdict::pass && !outcome.reference_finds) {
    result.verdict = Verdict::unproven;
    result.cause = {Code::task_finds_nothing, {{"samples", result.samples}, {"task", result.kind}}};
  }
}

std::string choose_one(const std::vector<TensorInfo>& references, const TaskSettings& settings,
                       const std::function<bool(const TensorInfo&)>& fits,
                       std::string_view wanted) {
  std::vector<std::string> all;
  std::vector<std::string> fitting;
  for (const TensorInfo& info : references) {
    all.push_back(fmt::format("'{}' {}", info.name, shape_text(info.shape)));
    if (settings.output.value_or(info.name) == info.name && info.dtype != DType::unsupported &&
        fits(info)) {
      fitting.push_back(info.name);
    }
  }
  if (fitting.size() == 1) return fitting[0];
  const auto task = name_of(settings.kind.value());
  if (fitting.size() > 1) {
    fail(
        "--task {} could read several of the reference's outputs: {}. Name one with --task-output.",
        task, join(all, ", "));
  }
  const char* const unless_named = settings.decode ? "--task and --decode" : "--task";
  fail("--task {} reads {}, and the reference has no such output{}: it has {}. Check {}.", task,
       wanted, settings.output ? " named '" + *settings.output + "'" : "", join(all, ", "),
       settings.output ? "--task-output" : unless_named);
}

bool holds_real_values(const TensorInfo& info) {
  return is_float(info.dtype) || info.quantisation.has_value();
}

std::string percent_text(double share) {
  const int decimals =
      share < 1 && share > 0.999 ? -static_cast<int>(std::log10(1 - share)) - 1 : 1;
  return fmt::format("{:.{}f}%", 100 * share, std::min(std::abs(decimals), 4));
}

}  // namespace nngauge
