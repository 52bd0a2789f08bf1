#include "result/result.h"

#include "base/json.h"
#include "conclusion/stored.h"
#include "os/files.h"
#include "support/errors.h"
#include "support/paths.h"

namespace nngauge {
namespace {

using test::refuses;

auto parsing(std::string text) {
  return [text = std::move(text)] { parse_result(text, "saved.json"); };
}

Json reopened(const Json& json) { return parse_result(json.dump(), "saved.json"); }

// More keys may join a schema; none may leave or change.
void expect_kept(const Json& saved, const Json& now) {
  for (const auto& change : Json::diff(saved, now)) EXPECT_EQ(change["op"], "add") << change;
}

TEST(ResultJson, StartsWithTheSchemaAndHasNullForWhatIsAbsent) {
  const Json json = Result{nngauge::Run{.cases = {{.model = "a.mnn", .status = Status::error}}}};
  EXPECT_THAT(json.dump(), testing::StartsWith(R"({"schema":1,)"));
  const Json& item = json.at("cases").at(0);
  EXPECT_EQ(item.at("status"), "error");
  for (const char* const key : {"stages_ms", "latency_ms", "relative", "peak_rss_mb", "accuracy"}) {
    EXPECT_TRUE(item.at(key).is_null()) << key;
  }
}

TEST(ResultJson, HasCasesForEveryRunAndForNothingElse) {
  EXPECT_EQ(Json(Result{nngauge::Run{}}).at("cases"), Json::array());
  EXPECT_FALSE(Json(Result{Doctor{}}).contains("cases"));
}

TEST(ResultJson, PutsAnInspectionAtTheTopAndKeepsBothKindsOfNote) {
  const Inspection inspection{.format = "om",
                              .info = {.operators = {{"Conv", 3}}, .notes = {"of the model"}},
                              .om = OmModel{.partitions = {{.type = 1, .size = 64}}}};
  const Json json = Result{inspection, {"of the job"}};
  EXPECT_EQ(json.at("operators").at("Conv"), 3);
  EXPECT_EQ(json.at("partitions").at(0).at("size"), 64);
  EXPECT_EQ(json.at("notes").at(0), "of the job");
  EXPECT_EQ(json.at("model_notes").at(0), "of the model");
  EXPECT_EQ(reopened(json), json);
}

TEST(ResultJson, RepeatsTheFirstProfileAtTheTop) {
  const Json json = Result{Profiles{{{.runs = 7, .operators = {{.name = "first"}}},
                                     {.runs = 9, .operators = {{.name = "second"}}}}}};
  EXPECT_EQ(json.at("runs"), 7);
  EXPECT_EQ(json.at("operators").at(0).at("name"), "first");
  EXPECT_EQ(json.at("profiles").size(), 2);
  EXPECT_EQ(reopened(json), json);
}

TEST(ResultJson, PutsComparisonsAtTheTop) {
  const Json json = Result{Comparison{{"ref", "a"}, {{.verdict = Verdict::pass}}}};
  EXPECT_EQ(json.at("comparisons").at(0).at("verdict"), "pass");
  EXPECT_EQ(reopened(json), json);
}

TEST(ParseResult, OpensTheSamplesOfSchema1Whole) {
  for (const char* const name : {"schema1.json", "schema1_decisions.json"}) {
    const auto file = os::map_file(test::source_dir() / "tests/result" / name);
    expect_kept(Json::parse(file.text()), read_result(test::source_dir() / "tests/result" / name));
  }
}

TEST(ParseResult, NeedsOnlyTheMainKeys) {
  for (
      const char* const text : {
          R"({"schema": 1, "tool": {}, "machine": {}, "cases": [{
               "model": "m.mnn", "backend": "mnn", "status": "ok", "error": null,
               "inputs": [{"name": "x", "dtype": "float32", "shape": [1, 3]}],
               "stages_ms": {"load_model": {"min": 1, "avg": 2, "max": 3}, "sum": {}},
               "latency_ms": {"median": 2.5, "ci95": [2, 3], "p90": 4},
               "relative": {"ratio": 1, "ci95": null},
               "accuracy": {"verdict": "pass", "outputs": [{"name": "y", "cosine": null}]}}]})",
          R"({"schema": 1, "format": "om", "operators": {"Add": 1}, "nested_operators": {"Relu": 2},
               "partitions": [{"type": 0, "size": 9}], "compiled_targets": [{"sections": []}]})",
          R"({"schema": 1, "comparisons": [{"verdict": "fail", "outputs": []}]})",
          R"({"schema": 1, "runs": 3,
               "operators": [{"name": "c", "type": "Conv", "mean_us": 5, "share": 1}]})"}) {
    expect_kept(Json::parse(text), parse_result(text, "saved.json"));
  }
}

TEST(ParseResult, TakesAByteOrderMarkAndKeysThatItDoesNotKnow) {
  EXPECT_TRUE(run_of(
      parse_result("\xEF\xBB\xBF{\"schema\": 1,\r\n\"later\": [], \"cases\": []}\r\n", "f")));
}

TEST(ParseResult, NamesTheFileAndTheCause) {
  EXPECT_THAT(parsing(" \n"), refuses("saved.json", "empty"));
  EXPECT_THAT(parsing("Backend,Model\n"), refuses("saved.json", "not valid JSON", "--json"));
  EXPECT_THAT(parsing("[1]"), refuses("not a Result", "schema"));
  EXPECT_THAT(parsing(R"({"schema": "1"})"), refuses("not a Result", "schema"));
  EXPECT_THAT(parsing(R"({"schema": 2})"), refuses("schema 2", "newer"));
  EXPECT_THAT(parsing(R"({"schema": 1, "cases": 3})"), refuses("saved.json", "damaged", "array"));
  EXPECT_THAT(parsing(R"({"schema": 1, "cases": [{"status": "fine"}]})"),
              refuses("saved.json", "fine"));
  EXPECT_THAT(parsing(std::string(100'000, '[')), refuses("nests"));
}

TEST(ParseResult, SeesThatAFileIsCutShortWhereverItEnds) {
  const std::string text = R"({"schema": 1, "notes": ["模型"], "interrupted": false, "cases": []})";
  for (std::size_t size = 1; size < text.size(); ++size) {
    EXPECT_THAT(parsing(text.substr(0, size)), refuses("cut short")) << size;
  }
}

TEST(ParseResult, RefusesIndexesThatPointNowhere) {
  for (const std::string ranking :
       {R"("fastest": 1)", R"("fastest": -1)", R"("tied": [0, 5])", R"("runner_up": 1)"}) {
    EXPECT_THAT(parsing(R"({"schema": 1, "cases": [{}], "ranking": {)" + ranking + "}}"),
                refuses("ranking"));
  }
  EXPECT_THAT(parsing(R"({"schema": 1, "labels": ["ref"], "comparisons": [{}]})"),
              refuses("labels"));
  EXPECT_THAT(parsing(R"({"schema": 1, "labels": ["ref", "a"], "comparisons": [{}],
                          "cosine_matrices": [{"cosine": [[1, 1], [1]]}]})"),
              refuses("2 by 2"));
  EXPECT_THAT(parsing(R"({"schema": 1, "runs": 1, "profiles": [{"timeline": [{}]}]})"),
              refuses("timeline"));
}

}  // namespace
}  // namespace nngauge
