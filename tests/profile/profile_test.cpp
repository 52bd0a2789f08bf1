#include <gmock/gmock.h>

#include "profile/import.h"

namespace nngauge {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

OperatorEvent call(const char* type, int run, std::int64_t start_us, std::int64_t duration_us,
                   const char* device = "") {
  return {type, type, device, run, start_us * 1000, duration_us * 1000};
}

TEST(Summary, AveragesOverRunsAndNotOverCalls) {
  const Profile profile = summarise({call("Relu", 0, 0, 1), call("Conv", 0, 1, 10),
                                     call("Relu", 0, 11, 3), call("Conv", 1, 20, 26)},
                                    Device::cpu);
  EXPECT_EQ(profile.runs, 2);
  EXPECT_EQ(profile.operators_sum_us, 20);
  const OperatorTime& relu = profile.operators.at(0);
  EXPECT_EQ(std::tuple(relu.mean_us, relu.calls, relu.share), std::tuple(2, 1, 0.1));
  EXPECT_THAT(profile.kinds, ElementsAre(FieldsAre(OperatorKind::convolution, 1, 18, 0.9),
                                         FieldsAre(OperatorKind::activation, 1, 2, 0.1)));
  EXPECT_EQ(profile.cpu_us, std::nullopt);
}

TEST(Summary, DrawsTheMedianRunAndOnlyFromRealStarts) {
  std::vector events{call("Conv", 0, 0, 90), call("Relu", 1, 107, 2), call("Conv", 1, 100, 5),
                     call("Conv", 2, 200, 3)};
  EXPECT_THAT(summarise(events, Device::cpu).timeline,
              ElementsAre(FieldsAre(0, 0, 5), FieldsAre(1, 7, 2)));
  events[1].start_ns.reset();
  EXPECT_THAT(summarise(events, Device::cpu).timeline, ElementsAre());
}

TEST(Summary, OnAnNpuCountsTheTimeOnACpuAndInConversions) {
  const Profile profile = summarise(
      {call("Conv", 0, 0, 8), call("TransData", 0, 8, 2), call("TopK", 0, 10, 5, "AI_CPU")},
      Device::npu);
  EXPECT_EQ(profile.cpu_us, 5);
  EXPECT_EQ(profile.conversion_us, 2);
}

TEST(Summary, GivesNoShapeThatDiffersBetweenCalls) {
  std::vector events{call("Add", 0, 0, 1), call("Add", 1, 1, 1)};
  events[0].output_shapes = events[1].output_shapes = {{1, 3}};
  EXPECT_EQ(summarise(events, Device::cpu).operators.at(0).output_shapes.size(), 1);
  events[1].output_shapes = {{1, 4}};
  EXPECT_EQ(summarise(events, Device::cpu).operators.at(0).output_shapes.size(), 0);
}

TEST(Vocabulary, GivesTheSpellingsOfAllRuntimesOneKind) {
  for (const char* type : {"com.microsoft.FusedConv", "CONV_2D", "Conv2DFusion", "QLinearConv"}) {
    EXPECT_EQ(kind_of(type), OperatorKind::convolution) << type;
  }
  for (const char* type : {"ConvolutionDepthWise", "DEPTHWISE_CONV_2D", "Conv (depthwise)",
                           "Convolution (NHWC, F32) DWConv"}) {
    EXPECT_EQ(kind_of(type), OperatorKind::depthwise_convolution) << type;
  }
  EXPECT_EQ(kind_of("NonMaxSuppression"), OperatorKind::other);
}

Profile cann(const std::string& rows) {
  return profile_of(read_table("op name,total time(us),device type\n" + rows, "m_op.csv"));
}

Profile ascend(const std::string& rows) {
  const std::string header = "Op Name,OP Type,Task Start Time(us),Task Duration(us),Step Id\n";
  return profile_of(read_table(header + rows, "op_summary.csv"));
}

TEST(Import, CountsCannKitsRunsByTheirRepeatsAndDropsAnIncompleteOne) {
  const Profile profile = cann("a,2,npu\nb,10,cpu\na,4,npu\nb,20,cpu\na,900,npu\n");
  EXPECT_EQ(profile.runs, 2);
  EXPECT_EQ(profile.operators_sum_us, 18);
  EXPECT_EQ(profile.cpu_us, 15);
  EXPECT_THAT(profile.notes.at(0).text, HasSubstr("incomplete"));
}

TEST(Import, CountsTheSameRunsInASortedTable) {
  const Profile profile = cann("a,2,npu\na,4,npu\nb,10,cpu\nb,20,cpu\n");
  EXPECT_EQ(profile.runs, 2);
  EXPECT_EQ(profile.operators_sum_us, 18);
}

TEST(Import, SplitsAFusedNameAndGivesItTheHeaviestKind) {
  const OperatorTime op = cann("f(x)(Relu)&&c(Convolution),5,npu\n").operators.at(0);
  EXPECT_THAT(op.fused, ElementsAre(FieldsAre("f(x)", "Relu"), FieldsAre("c", "Convolution")));
  EXPECT_EQ(op.kind, OperatorKind::convolution);
}

TEST(Import, TakesAscendsRunsFromItsStepsOrElseFromAWholeRepeat) {
  EXPECT_EQ(ascend("a,Add,0,1,7\na,Add,1,1,7\na,Add,2,1,8\n").runs, 2);
  EXPECT_EQ(ascend("a,Add,0,1\nb,Mul,1,1\na,Add,2,1\nb,Mul,3,1\n").runs, 2);
  EXPECT_EQ(ascend("a,Add,0,1\nb,Mul,1,1\na,Add,2,1\n").runs, 1);
}

TEST(Import, DrawsNoTimelineFromStartsThatASpreadsheetRounded) {
  EXPECT_THAT(ascend("a,Add,1712345678901231.5,1,0\nb,Mul,1712345678901234.0,2,0\n").timeline,
              ElementsAre(FieldsAre(0, 0, 1), FieldsAre(1, 2.5, 2)));
  EXPECT_THAT(ascend("a,Add,1712345678901230,1,0\nb,Mul,1712345678901230,2,0\n").timeline,
              ElementsAre());
}

}  // namespace
}  // namespace nngauge
