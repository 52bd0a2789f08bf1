#include "report/display.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <set>

#include "base/text.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

using testing::ElementsAre;

TEST(Display, SpellsOutWhatWouldSteerATerminal) {
  EXPECT_EQ(printable("a\x1b[2Jb\nc\xc2\x9b"), "a\\x1b[2Jb c\\x9b");
  EXPECT_EQ(printable("\xff模型"), "\uFFFD模型");
  EXPECT_EQ(printable("\uFFFF"), "\\uffff");
}

TEST(Display, CountsChineseTwiceAndAccentsNot) {
  EXPECT_EQ(width_of("人脸.om"), 7);
  EXPECT_EQ(width_of("e\u0301"), 1);
}

// The widths are those of Unicode's EastAsianWidth.txt and its general categories.
TEST(Display, KnowsTheWidthsOfOtherScriptsAndOfSymbols) {
  EXPECT_EQ(width_of("\u2705"), 2);        // A check mark that is an emoji.
  EXPECT_EQ(width_of("\U0001F321"), 1);    // A thermometer, which is narrow among wide neighbours.
  EXPECT_EQ(width_of("\u0E01\u0E34"), 1);  // A Thai letter with a vowel above it.
  EXPECT_EQ(width_of("\uFF71\uFF21"), 3);  // A half-width kana and a full-width A.
  EXPECT_EQ(width_of("…±×µ─█"), 6);  // What the reports draw with is ambiguous, and so narrow.
}

TEST(Display, WrapsAtSpacesAndElseAnywhere) {
  EXPECT_THAT(wrap("one two three", 7), ElementsAre("one two", "three"));
  EXPECT_THAT(wrap("人脸检测", 5), ElementsAre("人脸", "检测"));
  EXPECT_THAT(wrap("", 5), ElementsAre(""));
}

TEST(Display, ShortensInTheMiddleUnlessNamesDifferThere) {
  EXPECT_THAT(shorten({"abcdefghijk", "short"}, 7), ElementsAre("abc…ijk", "short"));
  EXPECT_THAT(shorten({"abc1efghijk", "abc2efghijk"}, 7), ElementsAre("abc1…jk", "abc2…jk"));
}

#ifdef NNGAUGE_PROPERTY_TESTS
TEST(Display, ShortenedNamesStayDistinct) {
  EXPECT_TRUE(rc::check([] {
    const auto names = *rc::gen::container<std::set<std::string>>(
        rc::gen::resize(14, rc::gen::container<std::string>(rc::gen::element('a', 'b'))));
    const auto shortened =
        shorten({names.begin(), names.end()}, *rc::gen::inRange<std::size_t>(1, 12));
    RC_ASSERT(std::set(shortened.begin(), shortened.end()).size() == names.size());
  }));
}

TEST(Display, AnyBytesWrapWithinTheWidth) {
  EXPECT_TRUE(rc::check([](const std::string& bytes) {
    for (const auto& line : wrap(printable(bytes), 9)) RC_ASSERT(width_of(line) <= 9U);
  }));
}
#endif

TEST(Numbers, KeepThreeDigitsFromMicrosecondsToMinutes) {
  EXPECT_EQ(number_text(0.0012345), "0.00123");
  EXPECT_EQ(number_text(1.5), "1.50");
  EXPECT_EQ(number_text(9.996), "10.0");
  EXPECT_EQ(number_text(61234.4), "61234");
  EXPECT_EQ(number_text(0.00004, Kind::error), "4.00e-05");
}

TEST(Numbers, NeverRoundAShareUpToTheWhole) {
  EXPECT_EQ(number_text(0.99999, Kind::share), "99.9%");
  EXPECT_EQ(number_text(1, Kind::share), "100.0%");
}

TEST(Words, FoldersShowOnlyWhereFileNamesCollide) {
  EXPECT_THAT(file_labels({"/m/old/a.onnx", "/m/new/a.onnx", "/m/b.mnn", "/m/b.mnn", "a.onnx"}),
              ElementsAre("old/a.onnx", "new/a.onnx", "b.mnn", "b.mnn", "a.onnx"));
}

}  // namespace
}  // namespace nngauge::report
