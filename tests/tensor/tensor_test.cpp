#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <cstdlib>
#include <random>

#include "support/errors.h"
#include "support/wire.h"
#include "tensor/convert.h"
#include "tensor/files/npy.h"
#include "tensor/files/pb.h"
#include "tensor/files/text.h"

namespace nngauge {
namespace {

#ifdef NNGAUGE_PROPERTY_TESTS
// Of any bits but NaN's, whose payload text does not keep.
Tensor any_tensor() {
  using enum DType;
  TensorInfo info{.dtype = *rc::gen::element(float16, float32, float64, int8, int16, int32, int64,
                                             uint8, uint16, uint32, uint64)};
  info.shape =
      *rc::gen::container<Shape>(*rc::gen::inRange(0, 4), rc::gen::inRange<std::int64_t>(0, 5));
  const auto byte = rc::gen::resize(100, rc::gen::arbitrary<std::uint8_t>());
  Tensor tensor{info,
                Bytes::own(*rc::gen::container<std::vector<std::uint8_t>>(byte_size(info), byte))};
  for (std::size_t i = 0; i < value_count(tensor); ++i) RC_PRE(!std::isnan(value_at(tensor, i)));
  return tensor;
}

RC_GTEST_PROP(TensorFiles, GiveBackEveryBit, ()) {
  const Tensor tensor = any_tensor();
  for (const Tensor& back :
       {parse_npy(Bytes::own(npy_bytes(tensor))), parse_pb(Bytes::own(pb_bytes(tensor)))}) {
    RC_ASSERT(back.info == tensor.info);
    RC_ASSERT(back.data.text() == tensor.data.text());
  }
  const Tensor from_text = parse_text(text_bytes(tensor), tensor.info.dtype).values;
  RC_ASSERT(cast(from_text, tensor.info.dtype).data.text() == tensor.data.text());
}
#endif

// The field numbers and types are those of TensorProto in onnx.proto.
TEST(Pb, ReadsTypedValuesAndRefusesThoseOfAnotherType) {
  using test::nested, test::number, test::u32;
  const auto pair = [](int type, const std::string& values) {
    return parse_pb(Bytes::own(number(1, 2) + number(2, type) + values));
  };
  const std::string one_and_two = nested(4, u32(0x3F800000)) + '\x25' + u32(0x40000000);
  EXPECT_THAT(pair(1, one_and_two).values<float>(), testing::ElementsAre(1, 2));
  EXPECT_THAT(pair(3, number(5, -128) + number(5, 7)).values<std::int8_t>(),
              testing::ElementsAre(-128, 7));
  EXPECT_THAT([&] { pair(6, one_and_two); }, test::refuses("no ONNX tensor"));
  EXPECT_THAT([&] { pair(1, nested(3, "")); }, test::refuses("Sequences"));
  EXPECT_THAT([&] { pair(1, nested(13, "")); }, test::refuses("another file"));
}

TEST(Text, TellsASpreadsheetsErrorFromAComment) {
  EXPECT_THAT(parse_text("#NAME value\n1,2 #3\n", DType::float32).values.values<float>(),
              testing::ElementsAre(1, 2));
  EXPECT_THAT([] { parse_text("1,2\n#DIV/0!,4\n", DType::float32); },
              test::refuses("line 2", "#DIV/0!"));
}

TEST(Text, RoundsDecimalsOfEveryLengthAsTheCLibraryDoes) {
  std::mt19937 random(1);
  // The first lies just above halfway between two floats, and the second exactly there.
  std::vector<std::string> numbers{"1.00000005960465", "16777217.0", "1.5e3", "-0.0", "7."};
  while (numbers.size() < 20'000) {
    std::string& number = numbers.emplace_back(2 + random() % 20, '0');
    for (char& digit : number) digit = static_cast<char>('0' + random() % 10);
    number[1 + random() % (number.size() - 1)] = '.';
  }
  std::string text;
  for (const std::string& number : numbers) text += number + '\n';
  const Tensor floats = parse_text(text, DType::float32).values;
  const Tensor doubles = parse_text(text, DType::float64).values;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    ASSERT_EQ(floats.values<float>()[i], std::strtof(numbers[i].c_str(), nullptr)) << numbers[i];
    ASSERT_EQ(doubles.values<double>()[i], std::strtod(numbers[i].c_str(), nullptr)) << numbers[i];
  }
}

TEST(Convert, QuantisesToTheNearestStepAndCountsWhatIsClipped) {
  const Tensor real{{.shape = {5}}, Bytes::own(std::vector{0.0F, 0.74F, 0.76F, -100.0F, 100.0F})};
  const Converted stored =
      convert(real, {.dtype = DType::int8, .quantisation = Quantisation{{0.5F}, {-3}}});
  EXPECT_THAT(stored.tensor.values<std::int8_t>(), testing::ElementsAre(-3, -2, -1, -128, 127));
  EXPECT_EQ(stored.clipped, 2U);
  EXPECT_EQ(value_at(stored.tensor, 4), 65);
}

}  // namespace
}  // namespace nngauge
