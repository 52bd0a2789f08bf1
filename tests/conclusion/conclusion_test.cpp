#include "conclusion/conclusion.h"

#include <gmock/gmock.h>

#include "base/codes.h"
#include "conclusion/stored.h"
#include "support/paths.h"

namespace nngauge {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

CaseResult right(const std::string& model, const std::string& sha256 = "") {
  return {.model = model,
          .sha256 = sha256,
          .backend = "mnn",
          .latency_ms = Latency{.median = 4, .ci95 = Interval{3, 5}},
          .accuracy = Accuracy{.verdict = Verdict::pass}};
}

Result concluded(Findings findings) {
  Result result{std::move(findings)};
  conclude(result);
  return result;
}

Result run_with(std::vector<CaseResult> cases) {
  return concluded(nngauge::Run{.cases = std::move(cases)});
}

std::vector<std::string> codes_of(const std::vector<Statement>& statements) {
  std::vector<std::string> codes;
  codes.reserve(statements.size());
  for (const Statement& statement : statements) codes.push_back(statement.code);
  return codes;
}

// The names of the rows, and for each the index of its case in the second Result.
using Rows = std::vector<std::pair<std::string, std::optional<std::size_t>>>;
Rows rows_of(const Result& result) {
  Rows rows;
  for (const SideBySideRow& row : std::get<SideBySide>(result.findings).rows)
    rows.emplace_back(row.label.model, row.cases.at(1));
  return rows;
}

Result beside(std::vector<CaseResult> first, std::vector<CaseResult> second) {
  return concluded(SideBySide{{run_with(std::move(first)), run_with(std::move(second))}});
}

TEST(Message, FillsInItsArgumentsAndLeavesBracesInThemAlone) {
  EXPECT_EQ(Message(Code::some_wrong, {{"count", 1}}).text, "1 case gives wrong results.");
  EXPECT_EQ(Message(Code::some_wrong, {{"count", 3}}).text, "3 cases give wrong results.");
  EXPECT_EQ(within("{cause}", "{place}").text, "{cause}: {place}");
}

TEST(RunConclusion, NamesTheFastestCaseAndCountsTheWrongOnes) {
  CaseResult wrong = right("c.mnn");
  wrong.status = Status::inaccurate;
  const Result result =
      concluded(nngauge::Run{.cases = {right("a.mnn"), right("b.mnn"), wrong},
                             .ranking = Ranking{1, {}, 0, Relative{2, Interval{1.5, 2.5}}}});
  EXPECT_EQ(result.conclusion.code, "fastest");
  EXPECT_THAT(result.conclusion.cases, ElementsAre(1));
  EXPECT_THAT(codes_of(result.conclusion.details),
              ElementsAre("limits_met", "runner_up", "some_wrong"));
  EXPECT_EQ(result.exit_status, ExitStatus::failed);
}

TEST(RunConclusion, GivesAWarningOnceWithAllItsCasesAndNoneForARoutineNote) {
  std::vector cases(3, right("a.mnn"));
  cases[0].notes = {"a step", Code::busy_process};
  cases[2].accuracy->notes = {Code::busy_process};
  const Result result = run_with(cases);
  ASSERT_THAT(codes_of(result.warnings), ElementsAre("busy_process"));
  EXPECT_THAT(result.warnings[0].cases, ElementsAre(0, 2));
  EXPECT_EQ(result.exit_status, ExitStatus::well);
}

TEST(CaseNames, CallAQuantisedModelInt8) {
  std::vector cases{right("fp32/net.mnn"), right("int8/net.mnn")};
  cases[1].weights = Storage::int8;
  const Result result = run_with(cases);
  EXPECT_EQ(run_of(result)->cases[0].name, "fp32/net.mnn (mnn, fp32)");
  EXPECT_EQ(run_of(result)->cases[1].name, "int8/net.mnn (mnn, int8)");
}

TEST(DoctorConclusion, FailsOnlyForASelfTestThatFailed) {
  const auto status = [](const char* outcome) {
    return concluded(Doctor{{{.self_test = {{"Add", SelfTest(outcome)}}}}}).exit_status;
  };
  EXPECT_EQ(status("pass"), ExitStatus::well);
  EXPECT_EQ(status("unsupported: it would fail"), ExitStatus::well);
  EXPECT_EQ(status("fail: 3 is not 2"), ExitStatus::failed);
}

TEST(ProfileConclusion, NeverAddsUpSeveralModels) {
  const auto profile = [](const char* model, const char* slowest) {
    return Profile{.model = model,
                   .operators = {{.name = "other", .mean_us = 100, .share = 0.25},
                                 {.name = slowest, .mean_us = 300, .share = 0.75}}};
  };
  const Result result = concluded(Profiles{{profile("a.mnn", "x"), profile("b.mnn", "y")}});
  ASSERT_EQ(result.conclusion.details.size(), 2);
  EXPECT_THAT(result.conclusion.details[1].text,
              testing::AllOf(HasSubstr("b.mnn"), HasSubstr("'y'"), HasSubstr("300 µs or 75.0%")));
}

TEST(SideBySide, DoesNotPairFilesThatOnlyShareTheirName) {
  const Result result = beside({right("fp32/net.mnn", "1")}, {right("int8/net.mnn", "2")});
  EXPECT_EQ(rows_of(result), (Rows{{"fp32/net.mnn", std::nullopt}, {"int8/net.mnn", 0}}));
}

TEST(SideBySide, PairsTheSameFileWhereverItLies) {
  const Result result = beside({right("fp32/net.mnn", "1"), right("int8/net.mnn", "2")},
                               {right("/data/b/net.mnn", "2"), right("/data/a/net.mnn", "1")});
  EXPECT_EQ(rows_of(result), (Rows{{"fp32/net.mnn", 1}, {"int8/net.mnn", 0}}));
  EXPECT_THAT(result.warnings, IsEmpty());
}

TEST(SideBySide, SaysThatTheFileItsWeightsOrTheOptionsDiffer) {
  const CaseResult first = right("net.param", "1");
  CaseResult weights = first;
  weights.companion_sha256["net.bin"] = "9";
  CaseResult options = first;
  options.options["sgemm"] = "off";
  for (const CaseResult& other : {right("net.param", "2"), weights})
    EXPECT_THAT(codes_of(beside({first}, {other}).warnings), ElementsAre("files_differ"));
  const Result result = beside({first}, {options});
  ASSERT_THAT(codes_of(result.warnings), ElementsAre("options_differ"));
  EXPECT_THAT(result.warnings[0].text, HasSubstr("sgemm=off in result 2"));
}

TEST(Migration, GivesEveryResultOfTheFirstReleaseAConclusion) {
  std::vector<std::string> commands;
  for (const char* const name : {"schema1.json", "schema1_decisions.json"}) {
    const Result all = read_result(test::source_dir() / "tests/result" / name);
    EXPECT_EQ(all.conclusion.code, "side_by_side");
    for (const Result& result : inner_results(all)) {
      EXPECT_THAT(result.conclusion.code, testing::Not(testing::AnyOf("", "nothing_found")));
      commands.push_back(result.command);
    }
  }
  EXPECT_THAT(commands, testing::IsSupersetOf({"run", "diverge", "profile", "inspect", "compare",
                                               "tensor", "convert", "tune", "gate", "doctor"}));
}

TEST(Migration, RaisesTheWarningsThatStoodAmongTheNotes) {
  Result result = parse_result(
      R"({"schema": 1, "cases": [{"notes": ["a step", "warning: it is hot"], "accuracy": {}}]})",
      "f");
  conclude(result);
  ASSERT_EQ(result.warnings.size(), 1);
  EXPECT_EQ(result.warnings[0].text, "it is hot");
  EXPECT_THAT(result.warnings[0].cases, ElementsAre(0));
}

}  // namespace
}  // namespace nngauge
