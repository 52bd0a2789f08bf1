#include <gmock/gmock.h>

#include "formats/om/compiled.h"
#include "formats/om/container.h"
#include "formats/om/model_def.h"
#include "support/wire.h"

namespace formats::om {
namespace {

using namespace nngauge::test;
using testing::ElementsAre;
using testing::FieldsAre;

auto is_damage(const char* cause) {
  return testing::ThrowsMessage<Damage>(testing::HasSubstr(cause));
}

TEST(OmContainer, FindsPartitionsByTheirSizesAndNotByTheStatedOffsets) {
  const std::string file = offline_model({{0, "graph"}, {1, "weights"}});
  const Container container = read_container(file);
  EXPECT_EQ(container.header.name, "net");
  EXPECT_FALSE(container.header.for_ascend);
  EXPECT_EQ(container.content(weights_partition), "weights");
  EXPECT_EQ(container.content(weights_partition).data(), file.data() + 256 + 4 + 24 + 5);
  EXPECT_EQ(container.find(tasks_partition), nullptr);
}

TEST(OmContainer, SkipsCustomDataAtBothEnds) {
  std::string model = offline_model({{0, "graph"}});
  model.replace(180, 4, u32(4));
  const std::string file = "CUST" + u32(5) + u32(2) + "ab" + u32(3) + "cde" + model + "tail";
  const Container container = read_container(file);
  EXPECT_EQ(container.header.prefix_size, 21);
  EXPECT_EQ(container.content(model_partition), "graph");
}

TEST(OmContainer, ReadsTheWideTablesOfARecentAscendModel) {
  const auto table = [](const std::string& bytes) {
    return u32(1) + u32(0) + std::string(16, '\0') + u32(bytes.size()) + u32(0) + bytes;
  };
  const std::string body = table("root") + table("subgraph");
  std::string header = offline_model({}).substr(0, 256);
  header.replace(8, 4, u32(0x20000000));
  header.replace(156, 4, u32(2));
  header.replace(184, 4, u32(body.size()));
  const std::string file = header + body;
  const Container container = read_container(file);
  EXPECT_TRUE(container.header.for_ascend);
  EXPECT_EQ(container.content(model_partition, 1), "subgraph");
}

TEST(OmContainer, RefusesEveryCutAndAnySurplus) {
  const std::string file = offline_model({{0, "graph"}});
  for (std::size_t size = 0; size < file.size(); ++size) {
    EXPECT_THAT([&] { read_container(file.substr(0, size)); },
                is_damage(size < 256 ? "the header needs 256 bytes" : "cut short"));
  }
  EXPECT_THAT([&] { read_container(file + '\0'); }, is_damage("too long"));
}

TEST(OmModelDef, OrdersInputsByTheirIndex) {
  const auto input = [](const char* name, int index, int size) {
    return om_operator(
        name, "Data",
        om_attribute("index", number(3, index)) + nested(33, nested(3, number(1, size))));
  };
  const std::string bytes = nested(7, input("second", 1, -1) + input("first", 0, 8));
  const ModelDef definition(bytes);
  EXPECT_THAT(definition.inputs(definition.graphs().at(0)),
              ElementsAre(FieldsAre("first", 0, ElementsAre(8), ""),
                          FieldsAre("second", 0, ElementsAre(-1), "")));
}

TEST(OmModelDef, LooksUpKeysAndTextsThatAreStoredAsIndexes) {
  const auto list = [](const char* key, const std::string& items) {
    return nested(11, nested(1, key) + nested(2, nested(1, items)));
  };
  const std::string second_key{0, 2};
  const std::string bytes =
      list("attr_name_enum", nested(2, "other") + nested(2, "engine")) +
      list("attr_value_enum", nested(2, "AIcoreEngine")) +
      nested(7, om_operator("conv", "Conv2D", om_attribute(second_key, number(3, 0))));
  const ModelDef definition(bytes);
  EXPECT_EQ(definition.text(definition.graphs().at(0).operators.at(0), "engine"), "AIcoreEngine");
}

TEST(OmModelDef, LeavesOutAnOutputThatOnlySetsAnOrder) {
  const std::string bytes =
      nested(7, om_operator("end", "NetOutput", nested(5, "wait:-1") + nested(5, "a:b:0")));
  EXPECT_THAT(outputs_of(ModelDef(bytes).graphs().at(0), false),
              ElementsAre(FieldsAre("a:b", 0, ElementsAre(unknown_rank), "")));
}

std::string kirin_code(const std::string& sections) {
  return u32(0xABCDABCD) + u32(1) + u32(32 + sections.size()) + std::string(20, '\0') + sections;
}

TEST(OmCode, ReadsAKirinTargetsVersionChipAndKernels) {
  const auto section = [](int type, const std::string& value) {
    return u32(type) + u32(8 + value.size()) + value;
  };
  const std::string unused(8, '\0');
  const std::string bytes =
      kirin_code(section(3, "5.0" + unused) + section(5, unused + u32(16)) +
                 section(2, section(1, unused + u32(640) + u32(0) + "conv" + unused)));
  const KirinCode code = read_kirin_code(bytes);
  EXPECT_EQ(code.compiler_version, "5.0");
  EXPECT_EQ(code.platform, 16);
  EXPECT_THAT(code.kernels, ElementsAre(FieldsAre("conv", 640)));
}

TEST(OmCode, RefusesASectionThatIsShorterThanItsHead) {
  EXPECT_THAT([] { read_kirin_code(kirin_code(u32(1) + u32(0))); }, is_damage("0 bytes long"));
}

}  // namespace
}  // namespace formats::om
