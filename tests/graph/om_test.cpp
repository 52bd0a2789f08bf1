#include "graph/om.h"

#include "support/errors.h"
#include "support/wire.h"

namespace nngauge {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Pair;

constexpr int om_float32 = 1, om_float16 = 2, om_int8 = 3;

OmModel read(const std::string& file) { return read_om(Bytes::own(file), "m.om"); }

OmModel with_graph(const std::string& operators, const std::string& weights = "") {
  return read(offline_model({{0, nested(7, operators)}, {1, weights}}));
}

// Its values are in the weights partition.
std::string constant(int type, std::int64_t bytes) {
  const std::string desc = nested(1, number(2, type) + number(11, bytes));
  return om_operator("w", "Const", om_attribute("value", nested(12, desc)));
}

std::string part(const char* engine, const std::string& operators, const std::string& rest = "") {
  return om_operator("part", "GraphOp",
                     om_attribute("cl_name", nested(2, engine)) +
                         om_attribute("subgraph", nested(13, operators)) + rest);
}

TEST(Om, GivesAnInputsTypeLayoutAndDynamicSizes) {
  const std::string desc = number(2, om_float16) + nested(3, number(1, -1) + number(1, 3));
  const OmModel model = with_graph(om_operator("x", "Data", nested(33, desc + nested(4, "NHWC"))) +
                                   om_operator("z", "Data", nested(33, nested(3, number(1, -2)))));
  EXPECT_EQ(model.info.inputs.at(0),
            (TensorInfo{"x", DType::float16, {dynamic_size, 3}, Layout::nhwc}));
  EXPECT_FALSE(model.info.inputs.at(1).ranked);
}

TEST(Om, PlacesEachPartOnItsDeviceWithoutItsInputsAndConstants) {
  const OmModel model =
      with_graph(part("NPUCL", om_operator("x", "Data") + om_operator("c", "Convolution")) +
                 part("CPUCL", constant(om_float32, 4) + om_operator("s", "Softmax")));
  EXPECT_THAT(
      model.placement,
      ElementsAre(FieldsAre("part", OmDevice::npu, "NPUCL", ElementsAre(Pair("Convolution", 1))),
                  FieldsAre("part", OmDevice::cpu, "CPUCL", ElementsAre(Pair("Softmax", 1)))));
  EXPECT_THAT(model.info.operators, ElementsAre(Pair("GraphOp", 2)));
  EXPECT_EQ(model.nested_operators.size(), 4);
}

TEST(Om, AddsUpSizesAndJudgesPrecisionByTheLargeConstants) {
  const OmModel model = with_graph(constant(om_int8, 63) + part("NPUCL", constant(om_float16, 64)),
                                   std::string(128, 'w'));
  EXPECT_EQ(model.constant_bytes, 63 + 64);
  EXPECT_EQ(model.weight_bytes, 128);
  EXPECT_EQ(model.info.weights, Storage::fp16);
  EXPECT_EQ(model.partitions.at(1).kind, "weights");
  EXPECT_EQ(model.partitions.at(1).offset, 256 + 4 + 24 + model.partitions.at(0).size);
}

TEST(Om, LeavesTheDeviceOfABareGraphUndecided) {
  const OmModel model = read(nested(7, om_operator("c", "Convolution")));
  EXPECT_EQ(model.header.version, 0);
  EXPECT_EQ(model.placement.at(0).device, OmDevice::undecided);
}

TEST(Om, NotesWeightsThatAreInAnotherFile) {
  const std::string size = om_attribute("graphop_weight_size", number(3, 5));
  EXPECT_THAT(with_graph(part("NPUCL", "", size), "1234").info.notes,
              ElementsAre(HasSubstr("part.weight")));
  EXPECT_THAT(with_graph(part("NPUCL", "", size), "12345").info.notes, ElementsAre());
}

TEST(Om, RefusesDamageWithTheFileTheCauseAndTheCure) {
  EXPECT_THAT([] { with_graph(constant(om_float32, -1)); }, refuses("m.om", "size of -1", "again"));
  EXPECT_THAT([] { with_graph("\x32\x7f"); }, refuses("m.om", "cannot be decoded", "again"));
  EXPECT_THAT([] { with_graph(""); }, refuses("no graph"));
  EXPECT_THAT(
      [] { with_graph(part("NPUCL", "", om_attribute("graphop_task_size", number(3, 9)))); },
      refuses("needs 9 bytes where 0 are left"));
}

}  // namespace
}  // namespace nngauge
