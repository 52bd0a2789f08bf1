// What a check against a reference found. A metric that is undefined is empty.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/json_fwd.h"
#include "base/message.h"
#include "base/precision.h"
#include "result/plots.h"
#include "result/task.h"

namespace nngauge {

// From the cosine alone, so it has no say in the verdict.
enum class Quality : std::uint8_t { excellent, good, acceptable, poor };
constexpr auto enum_names(Quality) { return std::array{"excellent", "good", "acceptable", "poor"}; }

// How large an error a right result may have.
struct Limits {
  double rel_l2 = 0;
  double peak = 0;
  double channel = 0;
  double match_rate = 1;  // The least; the others are the most.
};
NNGAUGE_JSON_DECLARE(Limits);

struct Element {
  std::vector<std::int64_t> index;
  double reference = 0;
  double output = 0;
};
NNGAUGE_JSON_DECLARE(Element);

struct ChannelError {
  std::size_t axis = 0;
  std::size_t index = 0;
  double rel_l2 = 0;
};
NNGAUGE_JSON_DECLARE(ChannelError);

// Of an output that is one score for each class. Of equal scores the first wins.
struct TopClass {
  std::size_t classes = 0;
  std::size_t reference = 0;
  std::size_t output = 0;
  std::size_t rank = 1;  // The place of the reference's top class among the output's scores.
};
NNGAUGE_JSON_DECLARE(TopClass);

struct OutputAccuracy {
  std::string name;
  std::string reference;
  std::optional<double> cosine;
  std::optional<double> rmse;
  std::optional<double> mae;
  std::optional<double> max_abs;
  std::optional<double> rel_l2;
  std::optional<double> match_rate;  // Of integer and bool outputs.
  std::optional<Quality> quality;
  Verdict verdict = Verdict::fail;
  std::string reason;            // Why it did not pass, in a sentence.
  std::optional<Message> cause;  // That reason, where it has a code. An unproven one always has.

  std::vector<std::int64_t> shape;  // In which the two were compared; indexes and axes refer to it.
  std::optional<double> peak;       // max_abs over the reference's largest magnitude.
  std::optional<ChannelError> worst_channel;
  std::vector<Element> worst_elements;  // The worst first; finite values only.
  std::size_t nan_count = 0;
  std::size_t inf_count = 0;
  std::optional<TopClass> top_class;
  std::optional<LimitRow> would_meet;  // For a failure, the finest looser limits that it meets.
  std::optional<std::string> suspect;  // A usual mistake that explains the failure, as a sentence.
  std::optional<Plots> plots;
};
NNGAUGE_JSON_DECLARE(OutputAccuracy);

// How often the reference's top class was the output's first, or among its first five.
struct ClassAgreement {
  std::string output;
  std::size_t samples = 0;
  double top1 = 0;
  std::optional<double> top5;  // Needs more than five classes.
};
NNGAUGE_JSON_DECLARE(ClassAgreement);

struct Samples {
  std::size_t count = 0;
  std::size_t failed = 0;
  std::string worst;  // The one that the rest of the Accuracy describes.
  std::vector<ClassAgreement> agreement;
};
NNGAUGE_JSON_DECLARE(Samples);

struct Accuracy {
  Verdict verdict = Verdict::fail;
  LimitRow precision = LimitRow::fp32;  // Whose limits applied.
  std::vector<OutputAccuracy> outputs;
  Notes notes;  // Each step of pairing and adapting, and warnings.
  Limits limits;
  std::optional<std::string> label;  // In a comparison, the candidate's.
  std::optional<Samples> samples;    // Where many were checked.
  std::optional<TaskResult> task;  // With --task. It gives the outputs that it read their verdict.
  std::optional<Message> doubt;    // Why outputs that pass would still prove nothing.
};
NNGAUGE_JSON_DECLARE(Accuracy);

// The doubt, and the causes of the task and of the outputs that are unproven.
std::vector<Message> doubts_of(const Accuracy& accuracy);

}  // namespace nngauge
