// From a file's text to cells and numbers.
#include "profile/csv.h"
#include "profile/numbers.h"
#include "profile/table.h"
#include "support/errors.h"

namespace nngauge {
namespace {

using test::refuses;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

// Each record, with the line on which it begins.
auto records(std::string_view text) {
  std::vector<std::pair<std::size_t, std::vector<std::string>>> all;
  CsvReader reader(text, ',');
  for (std::vector<std::string> cells; reader.next(cells);) all.emplace_back(reader.line(), cells);
  return all;
}

TEST(Csv, FollowsRfc4180AndCountsTheLinesInsideQuotes) {
  EXPECT_THAT(records("\"a,\r\nb\",\"c\"\"d\"\r\n,e"),
              ElementsAre(Pair(1, ElementsAre("a,\r\nb", "c\"d")), Pair(3, ElementsAre("", "e"))));
}

TEST(Csv, TakesAnyLineEndAndTrimsSpacesOfBothKinds) {
  EXPECT_THAT(
      records(" a\t\r \"b\" \nc\u00A0\r\n"),
      ElementsAre(Pair(1, ElementsAre("a")), Pair(2, ElementsAre("b")), Pair(3, ElementsAre("c"))));
}

TEST(ProfileNumbers, KeepAllNineteenDigitsOfAStartTime) {
  EXPECT_EQ(thousandths("1712345678901234.567", '.'), 1712345678901234567);
}

TEST(ProfileNumbers, TakeEitherMarkGroupsAndExponents) {
  for (const char* cell : {"1234.5", "1,234.5", "1 234.5", "1'234.5", "1.2345E+03"}) {
    EXPECT_EQ(thousandths(cell, '.'), 1234500) << cell;
  }
  EXPECT_EQ(thousandths("1.234,5", ','), 1234500);
}

TEST(ProfileNumbers, RefuseWhatIsNegativeTooLargeOrBadlyGrouped) {
  for (const char* cell : {"", "-1", "1e16", "1,23", "1.5,000", "nan", "5us"}) {
    EXPECT_EQ(thousandths(cell, '.'), std::nullopt) << cell;
  }
}

TEST(ProfileNumbers, ProveADecimalMarkOnlyWhereNoGroupCouldBeMeant) {
  EXPECT_EQ(proven_mark("1,234"), std::nullopt);
  EXPECT_EQ(proven_mark("0,234"), ',');
  EXPECT_EQ(proven_mark("1234,567"), ',');
  EXPECT_EQ(proven_mark("1,234,567"), '.');
  EXPECT_EQ(proven_mark("1.234,5"), ',');
}

TEST(ProfileTable, FindsItsHeaderBelowATitleAndLeavesOutATotal) {
  const Table table =
      read_table("Report\n\nOp Name;OP Type;Task Duration(us)\na;Add;2,5\n;;2,5\n", "t.csv");
  EXPECT_EQ(table.kind, TableKind::ascend_calls);
  EXPECT_EQ(table.decimal_mark, ',');
  EXPECT_EQ(table.rows.size(), 1);
  EXPECT_THAT(table.notes, ElementsAre(HasSubstr("from line 5")));
}

TEST(ProfileTable, RefusesWhatItCouldOnlyGuessAndGivesTheLine) {
  const auto reading = [](const char* rows) {
    return [=] { read_table(std::string("Name,Type,Duration(us)\n") + rows, "t.csv"); };
  };
  EXPECT_THAT(reading("a,Add,\"1,234\"\n"), refuses("t.csv, line 2", "decimals or thousands"));
  EXPECT_THAT(reading("a,Add,1\nb,Add,1,5\n"), refuses("line 3", "more cells"));
  EXPECT_THAT(reading("a,Add,1\n\"b,Add,1\n"), refuses("line 3", "never closed"));
  EXPECT_THAT(reading(""), refuses("no measurements"));
}

}  // namespace
}  // namespace nngauge
