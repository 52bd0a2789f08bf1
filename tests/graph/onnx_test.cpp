// The field numbers are those of onnx.proto.
#include "graph/onnx.h"

#include <fstream>

#include "os/files.h"
#include "support/errors.h"
#include "support/wire.h"

namespace nngauge {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

constexpr int float32 = 1, int8 = 3, float16 = 10;

std::string node(const char* type, const std::vector<std::string>& inputs, const char* output,
                 const std::string& rest = "") {
  std::string fields;
  for (const std::string& name : inputs) fields += nested(1, name);
  return nested(1, fields + nested(2, output) + nested(4, type) + rest);
}

std::string weight(const char* name, int type, int count, const std::string& rest = "") {
  return nested(5, number(1, count) + number(2, type) + nested(8, name) + rest);
}

std::string input(const char* name, const std::string& shape = "") {
  return nested(11, nested(1, name) + nested(2, nested(1, number(1, float32) + shape)));
}

std::string subgraph(const std::string& graph) { return nested(5, nested(6, graph)); }

Bytes model(const std::string& graph, int ir_version = 8) {
  const std::string output = nested(12, nested(1, "y"));
  return Bytes::own(number(1, ir_version) + nested(7, graph + output) + nested(8, number(2, 13)));
}

ModelInfo describe(const std::string& graph) { return describe_onnx(model(graph), "m.onnx"); }

TEST(Onnx, TellsDynamicSizesFromAScalarAndFromNoShape) {
  const std::string sizes = nested(1, nested(2, "batch")) + nested(1, number(1, 3));
  const auto inputs =
      describe(input("a", nested(2, sizes)) + input("b", nested(2, "")) + input("c")).inputs;
  ASSERT_EQ(inputs.size(), 3);
  EXPECT_EQ(shape_or_unknown(inputs[2]), "unknown");
  EXPECT_THAT(inputs[0].shape, ElementsAre(dynamic_size, 3));
  EXPECT_TRUE(inputs[1].ranked && inputs[1].shape.empty());
}

TEST(Onnx, LeavesWeightsOutOfTheInputsAndNotesThemFromIrVersion4) {
  const std::string graph = input("x") + input("w") + weight("w", float32, 4);
  EXPECT_EQ(describe(graph).inputs.size(), 1);
  EXPECT_THAT(describe(graph).notes, ElementsAre(HasSubstr("1 of its weights")));
  EXPECT_THAT(describe_onnx(model(graph, 3), "m.onnx").notes, ElementsAre());
}

TEST(Onnx, CountsOperatorsInSubgraphsAndRefusesEndlessNesting) {
  std::string graph = node("Relu", {"x"}, "y");
  for (int depth = 0; depth < 32; ++depth) graph = node("If", {"c"}, "y", subgraph(graph));
  EXPECT_THAT(describe(graph).operators, ElementsAre(Pair("If", 32), Pair("Relu", 1)));
  EXPECT_THAT([&] { describe(node("If", {"c"}, "y", subgraph(graph))); },
              refuses("m.onnx", "nested more than 32"));
}

TEST(Onnx, JudgesPrecisionByTheWeightsAndNotByScalesOrByAnIntegerInput) {
  EXPECT_EQ(describe(weight("w", float16, 16)).weights, Storage::fp16);
  EXPECT_EQ(describe(weight("scale", float16, 15)).weights, Storage::fp32);
  EXPECT_EQ(describe(weight("w", int8, 16) + node("DequantizeLinear", {"w"}, "y")).weights,
            Storage::int8);
  EXPECT_EQ(describe(input("x") + node("DequantizeLinear", {"x"}, "y")).weights, Storage::fp32);
}

TEST(Onnx, CallsConstantWhatIsComputedFromWeightsAloneAndIsNotRandom) {
  const OnnxGraph graph = read_onnx_graph(
      model(weight("w", float32, 4) + node("Clip", {"w", ""}, "clipped") +
            node("RandomNormalLike", {"w"}, "noise") + node("If", {"w"}, "branch", subgraph("")) +
            node("Add", {"x", "clipped"}, "y", nested(3, "add"))),
      "m.onnx");
  EXPECT_THAT(graph.constants, ElementsAre("clipped", "w"));
  EXPECT_EQ(graph.nodes.front().name, "clipped");
  EXPECT_EQ(graph.nodes.back().name, "add");
}

TEST(Onnx, RefusesEveryCutAndOtherFormats) {
  const Bytes whole = model(node("Relu", {"x"}, "y"));
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_THAT([&] { describe_onnx(whole.slice(0, size), "m.onnx"); }, refuses("m.onnx")) << size;
  }
  EXPECT_THAT([&] { describe_onnx(whole.slice(0, 9), "m.onnx"); }, refuses("cut short"));
  EXPECT_THAT([] { describe_onnx(Bytes::own(std::string("7767517\n")), "m.onnx"); },
              refuses("not an ONNX model"));
}

TEST(Onnx, TakesExternalDataOnlyIfItIsWholeAndInsideTheModelsFolder) {
  const os::TempDir folder;
  std::ofstream(folder.path() / "data") << "0123456789";
  const auto files = [&](const char* location, const char* length) {
    const auto entry = [](const char* key, const char* value) {
      return nested(13, nested(1, key) + nested(2, value));
    };
    const std::string place =
        entry("location", location) + entry("offset", "2") + entry("length", length);
    return describe_onnx(model(weight("w", float32, 2, place + number(14, 1))),
                         folder.path() / "m.onnx")
        .companion_files;
  };
  EXPECT_THAT(files("data", "8"), ElementsAre((folder.path() / "data").string()));
  EXPECT_THAT([&] { files("data", "9"); }, refuses("10 of at least 11 bytes"));
  EXPECT_THAT([&] { files("gone", "8"); }, refuses("gone", "missing"));
  EXPECT_THAT([&] { files("sub/../../data", "8"); }, refuses("not inside"));
}

}  // namespace
}  // namespace nngauge
