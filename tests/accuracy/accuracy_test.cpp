#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <random>

#include "accuracy/judge.h"
#include "accuracy/scan.h"
#include "diverge/likeness.h"
#include "tensor/arrange.h"

namespace nngauge {
namespace {

Tensor noise(const Shape& shape, unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution<float> normal;
  std::vector<float> values(element_count(shape));
  for (float& value : values) value = normal(random);
  return {{"t", DType::float32, shape}, Bytes::own(std::move(values))};
}

#ifdef NNGAUGE_PROPERTY_TESTS
Shape small_shape() { return *rc::gen::container<Shape>(4, rc::gen::inRange<std::int64_t>(2, 9)); }
#endif

// The vector kernel's reference.
Sums plain_sums(const Tensor& reference, const Tensor& output) {
  Sums sums;
  for (std::size_t i = 0; i < reference.values<float>().size(); ++i) {
    const double r = reference.values<float>()[i];
    const double o = output.values<float>()[i];
    add(sums, {r * r, o * o, r * o, (o - r) * (o - r), o - r, std::abs(o - r), std::abs(o - r),
               std::abs(r)});
  }
  return sums;
}

void expect_plain_sums(std::int64_t count, unsigned seed) {
  const Tensor reference = noise({count}, seed);
  const Tensor output = noise({count}, seed + 1);
  const Sums plain = plain_sums(reference, output);
  const Sums fast = scan(reference, output).sums;
  for (const auto sum : {&Sums::reference_squares, &Sums::output_squares, &Sums::products,
                         &Sums::error_squares, &Sums::errors, &Sums::abs_errors}) {
    EXPECT_NEAR(fast.*sum, plain.*sum, 1e-11 * static_cast<double>(count)) << count;
  }
  EXPECT_EQ(fast.max_abs_error, plain.max_abs_error);
  EXPECT_EQ(fast.max_abs_reference, plain.max_abs_reference);
}

TEST(Scan, GivesThePlainLoopsSumsForEveryTailAndAcrossThreads) {
  for (unsigned count = 1; count < 70; ++count) expect_plain_sums(count, count);
  expect_plain_sums(2'500'003, 1);
}

#ifdef NNGAUGE_PROPERTY_TESTS
RC_GTEST_PROP(Judge, PassesATensorAgainstItselfAndFailsTwiceIt, (unsigned seed)) {
  const Tensor reference = noise(small_shape(), seed);
  std::vector<float> twice;
  for (const float value : reference.values<float>()) twice.push_back(2 * value);
  const Judging loosest{.row = LimitRow::int8, .plots = false};
  RC_ASSERT(judge({reference}, {reference}, {.plots = false}).verdict == Verdict::pass);
  RC_ASSERT(judge({reference}, {{reference.info, Bytes::own(twice)}}, loosest).verdict ==
            Verdict::fail);
}

RC_GTEST_PROP(Judge, NamesAnyOneRuinedElementFirst, (unsigned seed)) {
  const Tensor reference = noise({*rc::gen::inRange(1, 5000)}, seed);
  std::vector<float> values(reference.values<float>().begin(), reference.values<float>().end());
  const auto place = *rc::gen::inRange<std::int64_t>(0, std::ssize(values));
  values[place] += 1;
  const auto output =
      judge({reference}, {{reference.info, Bytes::own(values)}}, {.plots = false}).outputs.at(0);
  RC_ASSERT(output.verdict == Verdict::fail);
  RC_ASSERT(output.worst_elements.at(0).index == Shape{place});
}

RC_GTEST_PROP(Likeness, FindsTheReadingThatUndoesAChangeOfLayout, (unsigned seed)) {
  const Shape s = small_shape();
  const Tensor first = noise(s, seed);
  const Transposition moved{static_cast<std::size_t>(s[1]), static_cast<std::size_t>(s[2] * s[3])};
  const Tensor last{{"t", DType::float32, {s[0], s[2], s[3], s[1]}}, transpose(first, moved)};
  const auto wanted = fingerprint(first, readings(s, s).front());
  int exact = 0;
  for (const Reading& reading : readings(last.info.shape, s)) {
    if (distance(wanted, fingerprint(last, reading)) > 0) continue;
    RC_ASSERT(read_as(last, reading, first.info).data.text() == first.data.text());
    ++exact;
  }
  RC_ASSERT(exact == 1);
}
#endif

}  // namespace
}  // namespace nngauge
