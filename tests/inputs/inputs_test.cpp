// What each input is fed, for models that exist only as declarations.
#include "inputs/inputs.h"

#include <gmock/gmock.h>

#include "base/codes.h"
#include "inputs/tensor_file.h"
#include "os/files.h"
#include "support/errors.h"
#include "tensor/convert.h"

namespace nngauge {
namespace {

using test::refuses;
using testing::Each;
using testing::ElementsAre;

Model model_with(std::vector<TensorInfo> inputs, std::string path = "net.onnx") {
  return {.path = std::move(path), .info = {.inputs = std::move(inputs)}};
}

TensorInfo floats(const char* name, Shape shape, Layout layout = Layout::unknown) {
  return {name, DType::float32, std::move(shape), layout};
}

std::vector<double> values_of(const Tensor& tensor) {
  std::vector<double> values(value_count(tensor));
  read_values(tensor, 0, std::span(values));
  return values;
}

class Feeding : public testing::Test {
 protected:
  std::string save(const std::string& name, std::vector<float> values, Shape shape = {1, 2}) {
    const auto path = folder.path() / name;
    create_directories(path.parent_path());
    write_tensor(path, {floats("", std::move(shape)), Bytes::own(std::move(values))});
    return path;
  }
  void give(const std::string& text) { settings.inputs.push_back(parse_source(text, Side::input)); }
  Feed feed(const Model& model, const Model* reference = nullptr, FeedKey key = {}) {
    return Inputs(settings, {&model, 1}, reference).feed(model, key);
  }

  os::TempDir folder;
  InputSettings settings;
  Model two = model_with({floats("a", {1, 2}), floats("b", {1, 2})});
};

TEST_F(Feeding, ANamedInputWinsOverTheGeneratorThatFillsTheRest) {
  give("const:7");
  give("b=" + save("x.npy", {1, 2}));
  const Feed fed = feed(two);
  EXPECT_THAT(values_of(fed.tensors[0]), ElementsAre(7, 7));
  EXPECT_THAT(values_of(fed.tensors[1]), ElementsAre(1, 2));
}

TEST_F(Feeding, AFileWithNoNameIsRefusedWhereTwoInputsAreOpen) {
  give(save("x.npy", {1, 2}));
  EXPECT_THAT([&] { feed(two); }, refuses("NAME=FILE", "'a', 'b'"));
}

TEST_F(Feeding, AReferenceFolderThatLacksAnInputIsNoted) {
  save("data/a.npy", {3, 4});
  settings.reference_dir = folder.path() / "data";
  const Feed fed = feed(two);
  EXPECT_THAT(values_of(fed.tensors[0]), ElementsAre(3, 4));
  EXPECT_THAT(values_of(fed.tensors[1]), Each(0.5));
  EXPECT_TRUE(fed.notes.at(0).is(Code::input_filled_in));
}

TEST_F(Feeding, AFollowerGetsTheLeadersValuesInItsOwnLayoutAndUnderItsOwnName) {
  const Model leader = model_with({floats("x", {1, 2, 1, 3}, Layout::nchw)});
  const Model follower = model_with({floats("in0", {1, 1, 3, 2}, Layout::nhwc)}, "net.tflite");
  give(save("x.npy", {1, 2, 3, 4, 5, 6}, {1, 2, 1, 3}));
  const Feed fed = feed(follower, &leader);
  EXPECT_EQ(fed.tensors[0].info.name, "in0");
  EXPECT_THAT(values_of(fed.tensors[0]), ElementsAre(1, 4, 2, 5, 3, 6));
  EXPECT_EQ(fed.sha256.get(), feed(leader).sha256.get());
}

TEST_F(Feeding, AFollowerMayNotBeGivenValuesThatTheLeaderLacks) {
  const Model leader = model_with({floats("x", {1, 2})});
  give("in0=const:1");
  EXPECT_THAT([&] { feed(model_with({floats("in0", {1, 2})}, "net.param"), &leader); },
              refuses("'in0'", "reference's 'x'"));
}

TEST_F(Feeding, SamplesComeInTheOrderThatPeopleCount) {
  for (const int number : {10, 2, 1})
    save("samples/" + std::to_string(number) + ".npy", {static_cast<float>(number), 0});
  give(folder.path() / "samples");
  const Model model = model_with({floats("x", {1, 2})});
  Inputs inputs(settings, {&model, 1}, nullptr);
  ASSERT_EQ(inputs.sample_count(), 3);
  EXPECT_EQ(inputs.sample_name(2), "10.npy");
  EXPECT_EQ(value_at(inputs.feed(model, {.sample = 1}).tensors[0], 0), 2);
}

TEST_F(Feeding, OnlyABatchAxisClosesByItself) {
  EXPECT_EQ(feed(model_with({floats("x", {-1, 5})})).tensors[0].info.shape, (Shape{1, 5}));
  EXPECT_THAT([&] { feed(model_with({floats("x", {1, -1})})); }, refuses("dynamic", "--shape"));
}

TEST(Shapes, ListsMultiplyWithTheLastChangingFastest) {
  std::vector<ShapeSet> sets(1);
  add_shapes(sets, "a=1x2,1x3");
  add_shapes(sets, "b=4,5");
  ASSERT_EQ(sets.size(), 4);
  EXPECT_EQ(sets[1], (ShapeSet{{"a", {1, 2}}, {"b", {5}}}));
  EXPECT_THAT([&] { add_shapes(sets, "a=9x9"); }, refuses("a shape already"));
}

TEST(Folders, AModelsOwnFileWinsAlsoWithoutItsMarkOfPrecision) {
  const Paths files{"out.txt", "net_out.txt", "other_out.txt"};
  EXPECT_THAT(match_files(files, {floats("out", {1})}, "net_int8.ms"), ElementsAre("net_out.txt"));
  EXPECT_THAT(match_files(files, {floats("out", {1})}, "third.ms"), ElementsAre("out.txt"));
}

}  // namespace
}  // namespace nngauge
