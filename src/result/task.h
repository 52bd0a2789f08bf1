// How far a model's decisions agree with the reference's. docs/tasks.md defines the figures.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/interval.h"
#include "base/message.h"
#include "result/verdict.h"

namespace nngauge {

enum class TaskKind : std::uint8_t { classes, boxes, mask, embedding, audio };
constexpr auto enum_names(TaskKind) {
  return std::array{"classes", "boxes", "mask", "embedding", "audio"};
}

// A row of scores, or a token, whose top class differs.
struct ChangedRow {
  std::string sample;
  std::size_t row = 0;
  std::int64_t reference = 0;
  std::int64_t output = 0;
};
NNGAUGE_JSON_DECLARE(ChangedRow);

struct ClassChange {
  std::int64_t reference = 0;
  std::int64_t output = 0;
  std::size_t count = 0;
};
NNGAUGE_JSON_DECLARE(ClassChange);

struct ClassIou {
  std::int64_t label = 0;
  double iou = 0;
};
NNGAUGE_JSON_DECLARE(ClassIou);

struct BothSides {
  double reference = 0;
  double output = 0;
};
NNGAUGE_JSON_DECLARE(BothSides);

// Both sides against --labels.
struct Truth : BothSides {
  std::string metric;  // "accuracy", "map50" or "miou".
  std::optional<BothSides> map50_95;
};
NNGAUGE_JSON_DECLARE(Truth);

enum class BoxState : std::uint8_t { found, lost, added };
constexpr auto enum_names(BoxState) { return std::array{"found", "lost", "added"}; }

struct ShownBox {
  std::array<double, 4> corners{};  // x1, y1, x2, y2, as shares of the picture.
  double score = 0;
  std::int64_t label = 0;
  BoxState state = BoxState::found;
};
NNGAUGE_JSON_DECLARE(ShownBox);

// One of the samples that agree least.
struct Example {
  std::string sample;
  double agreement = 0;
  std::optional<std::string> jpeg_base64;  // What the model saw; for a mask, with the differences.
  std::vector<ShownBox> boxes;
  std::vector<ChangedRow> rows;
};
NNGAUGE_JSON_DECLARE(Example);

// For each point, the least and the greatest of its values.
struct Envelope {
  std::vector<double> low;
  std::vector<double> high;
};
NNGAUGE_JSON_DECLARE(Envelope);

// Of the clip that differs most.
struct Waveforms {
  std::string sample;
  std::size_t values_per_point = 1;
  Envelope reference;
  Envelope output;
  Envelope difference;  // The output minus the reference.
};
NNGAUGE_JSON_DECLARE(Waveforms);

struct TaskResult {
  TaskKind kind = TaskKind::classes;
  Verdict verdict = Verdict::unproven;
  Message cause;                     // What the verdict rests on, in a sentence.
  std::vector<std::string> outputs;  // Those that it read, by the reference's names.
  std::size_t samples = 0;
  std::optional<double> agreement;  // Empty where neither side decides anything.
  std::optional<Interval> ci95;
  std::size_t borderline = 0;             // Differences that lie just at a threshold,
  std::optional<double> clear_agreement;  // and the agreement with those forgiven. It is judged.
  double limit = 0;

  // Each task fills in its own.
  std::optional<double> top1;
  std::optional<double> top5;
  std::optional<double> kl_divergence;
  std::optional<ChangedRow> first_difference;
  std::vector<ClassChange> changes;  // The commonest first.
  std::optional<std::size_t> found;
  std::optional<std::size_t> lost;
  std::optional<std::size_t> added;
  std::vector<ClassIou> classes;  // The worst first.
  std::optional<double> worst_cosine;
  std::optional<double> neighbour_overlap;
  std::optional<double> si_sdr_db;
  std::optional<double> worst_si_sdr_db;
  std::optional<double> level_db;
  std::optional<double> worst_level_db;
  std::optional<Waveforms> waveforms;

  std::optional<Truth> truth;
  std::vector<Example> examples;  // The worst first.
};
NNGAUGE_JSON_DECLARE(TaskResult);

}  // namespace nngauge
