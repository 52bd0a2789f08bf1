#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "base/precision.h"
#include "base/sha256.h"
#include "base/text.h"

namespace nngauge {
namespace {

TEST(Sha256, GivesTheVectorOfFips180AcrossParts) {
  EXPECT_EQ(sha256({Bytes::own(std::string("a")), Bytes(), Bytes::own(std::string("bc"))}),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

#ifdef NNGAUGE_PROPERTY_TESTS
TEST(Text, JoinUndoesSplit) {
  EXPECT_TRUE(rc::check([](const std::string& text) {
    const auto pieces = split(text, ',');
    RC_ASSERT(join({pieces.begin(), pieces.end()}, ",") == text);
  }));
}
#endif

TEST(Text, LowerCaseAndTrimLeaveOtherScriptsAlone) {
  EXPECT_EQ(lower_case(trim(" 模型.ONNX\r\n")), "模型.onnx");
}

TEST(Enum, ParsesItsOwnNamesOnly) {
  EXPECT_EQ(parse_enum<Precision>(name_of(Precision::fp16)), Precision::fp16);
  EXPECT_EQ(parse_enum<Precision>("fp64"), std::nullopt);
}

}  // namespace
}  // namespace nngauge
