#include "formats/protobuf.h"

#include <gmock/gmock.h>

#include "support/wire.h"

namespace formats {
namespace {

using namespace nngauge::test;
using namespace std::string_view_literals;
using testing::ElementsAre;

// The bytes are the examples in protobuf's guide to its encoding.
TEST(Protobuf, ReadsTheExamplesOfTheSpecification) {
  EXPECT_EQ(ProtoMessage("\x08\x96\x01").integer(1), 150);
  EXPECT_EQ(ProtoMessage("\x12\x07testing").text(2), "testing");
  EXPECT_EQ(ProtoMessage("\x1a\x03\x08\x96\x01").message(3).integer(1), 150);
  EXPECT_THAT(ProtoMessage("\x32\x06\x03\x8e\x02\x9e\xa7\x05").integers(6),
              ElementsAre(3, 270, 86942));
}

TEST(Protobuf, JoinsPackedAndSingleValuesAndLetsTheLastOfASingleFieldCount) {
  const std::string bytes =
      number(1, -2) + nested(2, "a") + nested(1, "\x05\x06") + number(1, 7) + nested(2, "b");
  const ProtoMessage message(bytes);
  EXPECT_THAT(message.integers(1), ElementsAre(-2, 5, 6, 7));
  EXPECT_EQ(message.integer(1), 7);
  EXPECT_EQ(message.text(2), "b");
  EXPECT_EQ(message.first_text(2), "a");
}

TEST(Protobuf, TellsAnEmptyFieldFromAnAbsentOneAndIgnoresAnotherWireType) {
  const std::string bytes = nested(1, "") + number(2, 9);
  const ProtoMessage message(bytes);
  EXPECT_TRUE(message.has(1));
  EXPECT_FALSE(message.has(3));
  EXPECT_EQ(message.integer(1), std::nullopt);
  EXPECT_EQ(message.text(2), "");
}

TEST(Protobuf, GivesTheBytesOfPackedAndOfSingleReals) {
  std::string joined;
  ProtoMessage("\x25wxyz\x22\x08packed..\x21-eight.."sv).each_real(4, [&](std::string_view part) {
    joined += part;
  });
  EXPECT_EQ(joined, "wxyzpacked..-eight..");
}

TEST(Protobuf, CopiesNothing) {
  const std::string bytes = nested(1, nested(2, "weights"));
  EXPECT_EQ(ProtoMessage(bytes).message(1).text(2).data(), bytes.data() + 4);
}

TEST(Protobuf, RefusesEveryCutInsideAFieldEvenOneThatIsNotAskedFor) {
  const std::string bytes = nested(300, std::string(200, 'x'));
  for (std::size_t size = 1; size < bytes.size(); ++size) {
    const ProtoMessage cut(std::string_view(bytes).substr(0, size));
    EXPECT_THROW(std::ignore = cut.integer(1), Damage) << size;
  }
}

}  // namespace
}  // namespace formats
