// Each Journal on the same folder stands for the process after a death.
#include "measure/journal.h"

#include <gmock/gmock.h>

namespace nngauge {
namespace {

TEST(Journal, RecallsEachRoundOnceAndOnlyForTheSamePlan) {
  const os::TempDir folder;
  const Plan plan{{{{"ort", "a.onnx"}}}};
  double next_ms = 1;
  const auto play = [&](Journal& journal, const Plan& round) {
    const auto measure = [&] { return std::vector<Measurement>{{{{{}, {{0, 0, {next_ms++}}}}}}}; };
    return journal.recall_or(round, measure).at(0).rounds.at(0).turns.at(0).samples_ms.at(0);
  };
  Journal first(folder.path());
  EXPECT_EQ(play(first, plan), 1);
  EXPECT_EQ(play(first, plan), 2);
  Journal second(folder.path());
  EXPECT_EQ(play(second, {{{{"ort", "b.onnx"}}}}), 3);
  EXPECT_EQ(play(second, plan), 1);
  EXPECT_EQ(play(second, plan), 2);
  EXPECT_EQ(play(second, plan), 4);
}

TEST(Journal, BlamesOnlyTheStepThatWasAtWork) {
  const os::TempDir folder;
  Journal first(folder.path());
  {
    const Journal::Entry finished(first, "a");
  }
  const Journal::Entry fatal(first, "b");
  Journal second(folder.path());
  EXPECT_NO_THROW(Journal::Entry(second, "a"));
  EXPECT_THROW(Journal::Entry(second, "b"), UserError);
}

TEST(Journal, GivesUpAfterTwoDeathsOutsideAnyStep) {
  const os::TempDir folder;
  for (const bool hopeless : {false, false, true})
    EXPECT_EQ(Journal(folder.path()).is_hopeless(), hopeless);
}

}  // namespace
}  // namespace nngauge
