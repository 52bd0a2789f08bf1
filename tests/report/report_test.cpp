#include "report/report.h"

#include <gmock/gmock.h>

#include "base/text.h"
#include "conclusion/conclusion.h"
#include "profile/profile.h"
#include "report/display.h"

namespace nngauge {
namespace {

using testing::HasSubstr;
using testing::Not;

CaseResult timed(std::string model, std::string backend, double ms) {
  CaseResult item{.model = std::move(model), .backend = std::move(backend), .rounds = 6};
  item.inputs = {{.name = "input", .shape = {1, 3, 240, 320}}};
  item.outputs = {{.name = "scores", .shape = {1, 4420, 2}}};
  item.stages_ms = Stages{{20, 21.5, 23},     {0.1, 0.2, 0.3}, {7, 8.25, 9},
                          {0.01, 0.02, 0.03}, Spread{1, 2, 3}, {30, 32, 35}};
  item.latency_ms = Latency{.median = ms, .ci95 = Interval{ms * 0.99, ms * 1.02}};
  item.relative = Relative{ms / 10, Interval{ms / 10 * 0.97, ms / 10 * 1.01}};
  item.peak_rss_mb = 48;
  item.accuracy = Accuracy{.verdict = Verdict::pass,
                           .outputs = {{.name = "scores", .cosine = 1, .verdict = Verdict::pass}}};
  return item;
}

Result three_cases() {
  return {Run{.cases = {timed("u/version-slim-320_simplified.onnx", "ort", 10),
                        timed("u/slim-320.mnn", "mnn", 4),
                        timed("u/version-slim-320_without_postprocessing.tflite", "tflite", 5)},
              .ranking = Ranking{1, {}, 2, Relative{1.25, Interval{1.2, 1.3}}}}};
}

std::string report_of(Result result, Format format, const ReportStyle& style = {}) {
  conclude(result);
  return render(result, format, style);
}

// With each run of spaces and line ends as one space.
std::string words(const Result& result, bool verbose = false) {
  std::string text;
  for (const char character : report_of(result, Format::terminal, {.verbose = verbose})) {
    const bool blank = character == ' ' || character == '\n';
    if (!blank || !text.ends_with(' ')) text += blank ? ' ' : character;
  }
  return text;
}

template <class... Texts>
auto says(const Texts&... texts) {
  return testing::AllOf(HasSubstr(texts)...);
}

TEST(RunReport, GivesEachFigureWithItsUnitAndTheFartherEndOfItsInterval) {
  EXPECT_THAT(words(three_cases()),
              says("# Model Backend Latency Ratio Load First Memory Verdict ms to case 1 ms ms MB",
                   "2 slim-320.mnn mnn 4.00 ±2.0% 0.400 ±3.0% 21.5 8.25 48.0 pass",
                   "all cases input [1,3,240,320] → scores [1,4420,2]"));
}

TEST(RunReport, NamesTheFastestAndItsLead) {
  EXPECT_THAT(words(three_cases()), says("Fastest right: case 2, slim-320.mnn (mnn), 4.00 ms",
                                         "case 3, 1.25 times as long (1.20 to 1.30)"));
}

TEST(RunReport, NamesNoWinnerAmongTiesOrWithoutIntervals) {
  auto result = three_cases();
  run_of(result)->ranking->tied = {2};
  EXPECT_THAT(words(result), testing::AllOf(says("cannot be told apart: case 2", "; case 3"),
                                            Not(HasSubstr("Fastest"))));
  for (auto& item : run_of(result)->cases) item.latency_ms->ci95.reset();
  EXPECT_THAT(words(result),
              testing::AllOf(says("Too few rounds", "--rounds 6"), Not(HasSubstr("Fastest"))));
}

TEST(RunReport, CallsNothingRightWithoutAReference) {
  auto result = three_cases();
  for (auto& item : run_of(result)->cases) item.accuracy.reset();
  EXPECT_THAT(words(result), testing::AllOf(says("Accuracy was not checked"),
                                            Not(HasSubstr("right")), Not(HasSubstr("pass"))));
}

TEST(RunReport, ShowsTheColdStagesWithoutWarmTiming) {
  auto result = three_cases();
  run_of(result)->ranking.reset();
  for (auto& item : run_of(result)->cases) item.latency_ms.reset();
  EXPECT_THAT(words(result), says("Load Init First Result Unload Sum",
                                  "21.5 0.200 8.25 0.0200 2.00 32.0", "not ranked"));
}

TEST(RunReport, ShowsAnEffectThatDiffersFromTheRequestOrIsUnknown) {
  auto result = three_cases();
  auto& cases = run_of(result)->cases;
  cases[0].precision = cases[1].precision = Precision::fp16;
  cases[0].effective.reported = {{"precision", "fp32"}};
  cases[1].effective.reported = {{"precision", "unknown"}};
  cases[2].device = Device::npu;
  cases[2].effective.reported = {{"device", "cpu"}};
  cases[2].latency_ms->unstable = true;
  EXPECT_THAT(words(result),
              says("fp16→fp32", "fp16?", "npu→cpu", "effect is unknown", "±2.0%!", "! Unstable"));
}

TEST(RunReport, ExplainsFailuresAndErrorsAndSaysASharedNoteOnce) {
  auto result = three_cases();
  auto& cases = run_of(result)->cases;
  cases[0].status = Status::inaccurate;
  cases[0].accuracy->outputs = {{.name = "boxes",
                                 .rel_l2 = 0.27,
                                 .reason = "Too far off",
                                 .worst_channel = ChannelError{2, 4, 1},
                                 .suspect = "It is twice the reference."}};
  cases[0].accuracy->samples = Samples{20, 3, "cat.png", {{"scores", 20, 0.85, 1}}};
  cases[1].notes = cases[2].accuracy->notes = {"Transposed to NCHW."};
  cases[1].artifacts = {"dump/layer0.bin"};
  cases.push_back({.model = "bad.ms",
                   .backend = "mslite",
                   .status = Status::error,
                   .error = "LoadModel: SIGSEGV"});
  EXPECT_THAT(words(result),
              says("FAIL",
                   "case 1 boxes: Too far off. It is twice the reference. Rel L2 0.270. Worst "
                   "channel: 4 of axis 2",
                   "3 of 20 samples failed", "top-1 agreement 85.0%, top-5 100.0%",
                   "4 bad.ms mslite - - - - - ERROR", "case 4 LoadModel: SIGSEGV",
                   "Notes cases 2-3 Transposed to NCHW. Files case 2 dump/layer0.bin"));
}

TEST(RunReport, VerboseAddsTheStagesWithTheirDefinitionsAndEveryOutput) {
  EXPECT_THAT(words(three_cases()), Not(HasSubstr("InitTensors")));
  EXPECT_THAT(words(three_cases(), true), says("1 max 23.0 0.300 9.00 0.0300 3.00 35.0",
                                               "Unload Releasing", "3 scores 1.000000 pass"));
}

TEST(Terminal, BreaksAFailureIntoShortLinesEvenInAPipe) {
  auto result = three_cases();
  CaseResult& item = run_of(result)->cases[0];
  item.status = Status::inaccurate;
  item.accuracy->outputs = {{.name = "boxes",
                             .rel_l2 = 0.27,
                             .reason = join(std::vector<std::string>(40, "far off"), ", "),
                             .suspect = "It is twice the reference."}};
  const auto text = report_of(result, Format::terminal, {.width = 10'000});
  EXPECT_THAT(text, HasSubstr("  It is twice the reference.\n"));
  for (const auto line : split(text, '\n')) {
    if (line.find("far off") != std::string::npos) {
      EXPECT_LE(line.size(), 112);
    }
  }
}

TEST(Terminal, FitsItsWidthWithEverySettingShown) {
  auto result = three_cases();
  auto& item = run_of(result)->cases[2];
  item.threads = 2;
  item.device = Device::npu;
  item.precision = Precision::fp16;
  item.notes = {std::string(500, 'x')};
  for (const int width : {80, 100, 120}) {
    const auto text = report_of(result, Format::terminal, {.width = width});
    for (const auto line : split(text, '\n')) EXPECT_LE(report::width_of(line), width) << line;
  }
}

TEST(Terminal, AlignsChineseNamesAndPassesNoControlCharacter) {
  auto result = three_cases();
  run_of(result)->cases[0].model = "人脸检测.onnx";
  run_of(result)->cases[2].model = "a\x1b[2J\r\xff.mnn";
  result.notes = {"bell\a"};
  const auto text = report_of(result, Format::terminal, {.verbose = true});
  EXPECT_EQ(text.find_first_of("\x1b\r\a\xff"), std::string::npos);
  const auto lines = split(text, '\n');
  EXPECT_EQ(report::width_of(lines[2]), report::width_of(lines[3]));
}

TEST(Terminal, ColourAddsNothingButColour) {
  auto text = report_of(three_cases(), Format::terminal, {.colour = true});
  EXPECT_THAT(text, HasSubstr("\x1b[32mpass\x1b[0m"));
  for (auto at = text.find('\x1b'); at != std::string::npos; at = text.find('\x1b')) {
    text.erase(at, text.find('m', at) + 1 - at);
  }
  EXPECT_EQ(text, report_of(three_cases(), Format::terminal));
}

TEST(Markdown, GivesBothEndsOfAnIntervalAndKeepsNamesAsText) {
  auto result = three_cases();
  run_of(result)->cases[0].model = "<b>|*a*_[x](y)_slim_320.onnx";
  EXPECT_THAT(report_of(result, Format::md), says("| Latency (ms) |", "| 4.00 (3.96 to 4.08) |",
                                                  R"(| \<b\>\|\*a\*\_\[x\](y)\_slim_320.onnx |)"));
}

TEST(JsonReport, KeepsNumbersOnOneLineAndOpensAgain) {
  const auto text = report_of(three_cases(), Format::json);
  EXPECT_THAT(text, says("{\n  \"schema\": 1,\n", R"("shape": [1,3,240,320])"));
  EXPECT_EQ(report_of(parse_result(text, "saved.json"), Format::json), text);
}

TEST(InspectReport, ListsTensorsOperatorsAndWhereEachPartRuns) {
  const ModelInfo info{.inputs = {{.name = "x",
                                   .dtype = DType::int8,
                                   .shape = {-1, 4},
                                   .quantisation = Quantisation{{0.5F}, {-3}}}},
                       .outputs = {{.name = "y", .ranked = false}},
                       .operators = {{"Add", 1}, {"Conv", 5}}};
  const OmModel om{.placement = {{"body", OmDevice::npu, "", {{"Conv", 5}}},
                                 {"tail", OmDevice::cpu, "", {{"Add", 1}}}}};
  EXPECT_THAT(
      words({Inspection{.format = "om", .size_bytes = 1536, .info = info, .om = om}}),
      says("1.50 KB", "input x int8 [-1,4] scale 0.5, zero point -3", "output y float32 unknown",
           "--shape", "Conv 5 Add 1", "NPU body Conv 5 CPU tail Add 1"));
}

TEST(DoctorReport, GivesOptionsSelfTestsAndWhyARuntimeIsMissing) {
  const Doctor doctor{{{.backend = "mnn",
                        .runtime = "MNN",
                        .version = "3.1",
                        .devices = {{Device::cpu, "CPU"}},
                        .options = {{"forward_type", "cpu", {"cpu", "auto"}, "Where to run."}},
                        .self_test = {{"Add", SelfTest("fail: 3 is not 2")}}},
                       {.backend = "hiai", .unavailable = "It needs a Kirin NPU."}}};
  EXPECT_THAT(words({doctor}),
              says("mnn MNN 3.1 cpu ready", "hiai It needs a Kirin NPU.",
                   "mnn.forward_type cpu Where to run. [cpu, auto]", "Add fail: 3 is not 2"));
}

TEST(CompareReport, GivesVerdictsWorstElementsAndTheCosineOfEachPair) {
  const Accuracy right{.verdict = Verdict::pass,
                       .outputs = {{.name = "y", .verdict = Verdict::pass}}};
  const Accuracy wrong{.outputs = {{.name = "y", .worst_elements = {{{0, 7}, 1.5, 4}}}}};
  const Comparison comparison{{"ref.npy", "a.npy", "b.npy"},
                              {right, wrong},
                              {{"y", {{1, 1, 0.5}, {1, 1, std::nullopt}, {0.5, std::nullopt, 1}}}}};
  EXPECT_THAT(words({comparison}),
              says("REF ref.npy A a.npy B b.npy", "A passes", "B FAILS: 1 of 1 tensor",
                   "B y [0,7] 1.5 4 2.50", "y B 0.500000 - 1.000000"));
}

TEST(ProfileReport, SetsModelsSideBySideAndCallsOutTimeOffTheNpu) {
  Profile npu{.model = "a.om",
              .backend = "hiai",
              .device = Device::npu,
              .runs = 5,
              .operators = {{"cast", "Cast", OperatorKind::conversion, "cpu", 100},
                            {"conv", "Conv", OperatorKind::convolution, "npu", 300}},
              .unprofiled_us = 320,
              .load = StageTime{1, 900, 900, 900}};
  Profile cpu{.model = "a.mnn",
              .backend = "mnn",
              .device = Device::cpu,
              .operators = {{"conv", "Convolution", OperatorKind::convolution, "cpu", 700}}};
  add_totals(npu);
  add_totals(cpu);
  EXPECT_THAT(
      words({Profiles{{npu, cpu}}}),
      says("1 a.om hiai npu 5 400 320 1.25", "load 1 900", "convolution 300 700 conversion 100 -",
           "conv Conv 300 75.0% cast Cast cpu 100 25.0%",
           "100 µs (25.0%) go to operators that ran on the CPU",
           "100 µs (25.0%) go to conversions"));
}

TEST(Reports, EveryFormatTakesAResultWhosePartsAreEmpty) {
  for (const Result& result :
       {Result{}, Result{nngauge::Run{}}, Result{nngauge::Run{.cases = {{}}, .ranking = Ranking{}}},
        Result{Inspection{.om = OmModel{}}}, Result{Doctor{}},
        Result{Comparison{.comparisons = {{}}}}, Result{Profiles{{{}}}}}) {
    for (const char* const format : {"terminal", "json", "csv", "md", "xlsx", "html"}) {
      EXPECT_FALSE(report_of(result, *parse_enum<Format>(format), {.verbose = true}).empty())
          << format;
    }
  }
}

}  // namespace
}  // namespace nngauge
