// What every backend must do, on the networks that tests/models describes.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <set>

#include "backend/formats.h"
#include "backend/plugins.h"
#include "backend/session.h"
#include "os/files.h"
#include "support/paths.h"

namespace nngauge {
namespace {
namespace fs = std::filesystem;
using testing::Contains;
using testing::FloatNear;
using testing::IsEmpty;
using testing::Key;
using testing::Not;
using testing::Pointwise;
using testing::SizeIs;
using Values = std::vector<float>;

// Small quarters, which every precision holds exactly; `salt` gives another input.
Values pattern(std::size_t count, std::size_t salt) {
  Values values(count);
  for (std::size_t i = 0; i < count; ++i) {
    values[i] = (static_cast<float>((i * i + i * salt + salt) % 13) - 6) / 4;
  }
  return values;
}

float first_layer(const Values& x, int height, int width, int out, int row, int column) {
  float sum = static_cast<float>(out - 2) / 4;
  for (int tap = 0; tap < 27; ++tap) {
    const int r = row + tap / 3 % 3 - 1;
    const int c = column + tap % 3 - 1;
    if (r < 0 || r >= height || c < 0 || c >= width) continue;
    const float weight = static_cast<float>((out * 27 + tap) * 7 % 11 - 5) / 8;
    sum += weight * x[(tap / 9 * height + r) * width + c];
  }
  return std::max(sum, 0.0F);
}

// The network `conv` by arithmetic, channels first.
struct ConvValues {
  Values relu;
  Values y;

  ConvValues(const Values& x, int height, int width) {
    const int area = height * width;
    for (int i = 0; i < 5 * area; ++i) {
      relu.push_back(first_layer(x, height, width, i / area, i % area / width, i % width));
    }
    for (int i = 0; i < 6 * area; ++i) {
      float sum = 0;
      for (int in = 0; in < 5; ++in) {
        sum += static_cast<float>((i / area * 5 + in) * 3 % 7 - 3) / 4 * relu[in * area + i % area];
      }
      y.push_back(sum);
    }
  }
};

Values transposed(const Values& values, std::size_t rows) {
  const std::size_t columns = values.size() / rows;
  Values result(values.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    result[i % columns * rows + i / columns] = values[i];
  return result;
}

// `values` and `shape` are channels first; the tensor is as the model wants it.
Tensor input_for(TensorInfo info, const Shape& shape, const Values& values) {
  const bool last = info.layout == Layout::nhwc;
  if (!is_static(info)) info.shape = last ? Shape{shape[0], shape[2], shape[3], shape[1]} : shape;
  info.ranked = true;
  return {info, Bytes::own(last ? transposed(values, shape[1]) : values)};
}

// Going by the layout that the backend states, so that a wrong one fails.
Values channels_first(const Tensor& tensor) {
  Values values(tensor.values<float>().begin(), tensor.values<float>().end());
  if (tensor.info.layout != Layout::nhwc) return values;
  return transposed(values, values.size() / tensor.info.shape.back());
}

double real_value(const Tensor& tensor, std::size_t index) {
  const int stored = tensor.info.dtype == DType::int8 ? tensor.values<std::int8_t>()[index]
                                                      : int{tensor.values<std::uint8_t>()[index]};
  const Quantisation& quantisation = *tensor.info.quantisation;
  return double{quantisation.scales.at(0)} * (stored - quantisation.zero_points.at(0));
}

// ctest runs the suite once more for each backend that reaches a GPU, with a software driver.
bool on_gpu() { return std::getenv("NNGAUGE_TEST_GPU") != nullptr; }

class Backend : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    runtime_ = probe_backend(GetParam(), on_gpu() ? Probing::adapters : Probing::plain);
    if (runtime_.no_gpu) runtime_.unavailable = runtime_.no_gpu;
    // CI has every runtime but the NPU's.
    if (std::getenv("CI") != nullptr && GetParam() != "hiai") {
      ASSERT_FALSE(runtime_.unavailable) << *runtime_.unavailable;
    }
    if (runtime_.unavailable) GTEST_SKIP() << *runtime_.unavailable;
  }

  // Empty where this backend has no such test model.
  static std::string path_of(const std::string& name) {
    for (const std::string& extension : model_extensions(GetParam())) {
      const fs::path path = test::test_models() / GetParam() / (name + extension);
      if (fs::exists(path)) return path;
    }
    return {};
  }
  static ModelInfo describe(const std::string& name) {
    return describe_model(GetParam(), path_of(name));
  }
  [[nodiscard]] LoadSettings settings(const std::string& name) const {
    return {GetParam(), path_of(name), on_gpu() ? Device::gpu : runtime_.devices.at(0).kind};
  }
  static Tensor conv_input(std::size_t salt) {
    return input_for(describe("conv").inputs.at(0), {1, 3, 9, 9}, pattern(243, salt));
  }
  static auto is_conv_of(std::size_t salt, float tolerance = 1e-4F) {
    return Pointwise(FloatNear(tolerance), ConvValues(pattern(243, salt), 9, 9).y);
  }

  std::unique_ptr<Session> open(const LoadSettings& how, std::vector<Tensor> inputs,
                                Observer observer = {}) {
    const fs::path work_dir = scratch_.path() / std::to_string(sessions_++);
    fs::create_directory(work_dir);
    auto session = std::make_unique<Session>(how, std::move(inputs), work_dir, std::move(observer));
    session->load();
    session->init_tensors();
    return session;
  }
  static Values infer(Session& session) {
    session.infer();
    return channels_first(session.outputs().at(0));
  }

  // Describing the file or running it must end in an error.
  void expect_refused(std::string_view content) {
    const fs::path original = path_of("conv");
    const fs::path damaged = scratch_.path() / original.filename();
    for (const fs::path companion : describe("conv").companion_files) {
      fs::copy(companion, scratch_.path(), fs::copy_options::skip_existing);
    }
    os::write_file(damaged, content);
    LoadSettings how = settings("conv");
    how.model = damaged;
    const Tensor input = conv_input(1);
    EXPECT_THROW((describe_model(GetParam(), damaged), open(how, {input})->infer()), UserError);
  }

  RuntimeInfo runtime_;
  os::TempDir scratch_;
  int sessions_ = 0;
};

TEST_P(Backend, NamesItsRuntimeItsDevicesAndItsOptions) {
  EXPECT_THAT(runtime_.runtime, Not(IsEmpty()));
  EXPECT_THAT(runtime_.version, testing::ContainsRegex("[0-9]"));
  EXPECT_THAT(runtime_.devices, Not(IsEmpty()));
  for (const OptionInfo& option : runtime_.options) {
    EXPECT_THAT(option.help, Not(IsEmpty())) << option.key;
    EXPECT_THAT(option.choices, testing::AnyOf(IsEmpty(), Contains(option.fallback))) << option.key;
  }
}

TEST_P(Backend, DescribesInputsAndOutputsAndLeavesDynamicSizesOpen) {
  EXPECT_THAT(describe("two_way").inputs, SizeIs(2));
  EXPECT_THAT(describe("two_way").outputs, SizeIs(2));
  EXPECT_EQ(describe("conv").inputs.at(0).dtype, DType::float32);
  EXPECT_EQ(describe("conv").weights, Storage::fp32);
  EXPECT_FALSE(is_static(describe("dynamic").inputs.at(0)));
}

// 9x9 is no multiple of a vector's width, and 3, 5 and 6 channels are none of a pack's.
TEST_P(Backend, GivesTheArithmeticAnswerOnOneThreadAndOnTwo) {
  for (const int threads : {1, 2}) {
    LoadSettings how = settings("conv");
    how.threads = threads;
    EXPECT_THAT(infer(*open(how, {conv_input(1)})), is_conv_of(1));
  }
}

TEST_P(Backend, AnswersEachInputAnewAndLeavesItUntouched) {
  const Tensor first = conv_input(1);
  const auto session = open(settings("conv"), {first});
  for (int run = 0; run < 3; ++run) EXPECT_THAT(infer(*session), is_conv_of(1));
  session->replace_inputs({conv_input(2)});
  EXPECT_THAT(infer(*session), is_conv_of(2));
  EXPECT_EQ(first.data.text(), conv_input(1).data.text());
}

TEST_P(Backend, KeepsTwoSessionsApart) {
  const auto one = open(settings("conv"), {conv_input(1)});
  const auto other = open(settings("conv"), {conv_input(2)});
  one->infer();
  EXPECT_THAT(infer(*other), is_conv_of(2));
  other->unload();
  EXPECT_THAT(channels_first(one->outputs().at(0)), is_conv_of(1));
  EXPECT_THAT(infer(*one), is_conv_of(1));
}

TEST_P(Backend, BindsSeveralInputsAndOutputs) {
  const ModelInfo model = describe("two_way");
  const Values a = pattern(120, 1);
  const Values b = pattern(120, 2);
  const auto session = open(settings("two_way"), {input_for(model.inputs.at(0), {1, 4, 5, 6}, a),
                                                  input_for(model.inputs.at(1), {1, 4, 5, 6}, b)});
  session->infer();
  Values sum;
  Values difference;
  for (std::size_t i = 0; i < a.size(); ++i) {
    sum.push_back(a[i] + b[i]);
    difference.push_back(a[i] - b[i]);
  }
  const std::vector<Tensor> outputs = session->outputs();
  ASSERT_THAT(outputs, SizeIs(2));
  EXPECT_EQ(outputs[0].info.name, model.outputs.at(0).name);
  EXPECT_THAT((std::vector{channels_first(outputs[0]), channels_first(outputs[1])}),
              testing::UnorderedElementsAre(sum, difference));
}

TEST_P(Backend, RunsADynamicModelAtTheShapeAskedFor) {
  for (const auto& [height, width] : {std::pair{5, 7}, std::pair{12, 4}}) {
    const Values x = pattern(std::size_t{3} * height * width, 3);
    const Tensor input = input_for(describe("dynamic").inputs.at(0), {1, 3, height, width}, x);
    EXPECT_THAT(infer(*open(settings("dynamic"), {input})),
                Pointwise(FloatNear(1e-4F), ConvValues(x, height, width).y));
  }
}

TEST_P(Backend, SaysWhatAppliedOfEachRequest) {
  for (const Precision precision : {Precision::fp32, Precision::fp16}) {
    LoadSettings how = settings("conv");
    how.precision = precision;
    const auto session = open(how, {conv_input(1)});
    EXPECT_THAT(infer(*session), is_conv_of(1, 0.05F));
    const auto& effects = session->remarks().effects.reported;
    for (const char* key : {"device", "threads", "precision", "denormals"}) {
      ASSERT_THAT(effects, Contains(Key(key)));
    }
    EXPECT_EQ(effects.at("device"), on_gpu() ? "gpu-software" : name_of(how.device));
    if (on_gpu()) {
      EXPECT_EQ(effects.at("adapter"), runtime_.devices.back().name);
      EXPECT_EQ(effects.at("cpu_operators"), "0");
    }
    EXPECT_TRUE(how.device == Device::npu || precision == Precision::fp16 ||
                effects.at("precision") == "fp32");
  }
}

TEST_P(Backend, PassesEachOfItsTypesThroughExactly) {
  int types = 0;
  for (const std::string name : enum_names(DType{})) {
    if (path_of("copy_" + name).empty()) continue;
    ++types;
    TensorInfo info = describe("copy_" + name).inputs.at(0);
    EXPECT_EQ(name_of(info.dtype), name);
    if (!info.ranked) info.shape = {2, 3};
    info.ranked = true;
    // As floats of any width these bytes are ordinary numbers.
    std::string bytes(byte_size(info), 0);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      bytes[i] = static_cast<char>(info.dtype == DType::boolean ? i % 2 : 0x3C + i % 5);
    }
    const auto session = open(settings("copy_" + name), {{info, Bytes::own(bytes)}});
    session->infer();
    EXPECT_EQ(session->outputs().at(0).info.dtype, info.dtype) << name;
    EXPECT_EQ(session->outputs().at(0).data.text(), bytes) << name;
  }
  if (types == 0) GTEST_SKIP() << "it has no copy_<dtype> model";
}

TEST_P(Backend, GivesTheScaleAndZeroPointOfQuantisedTensors) {
  if (path_of("quantised").empty()) GTEST_SKIP() << "it has no quantised inputs";
  const Tensor x{describe("quantised").inputs.at(0),
                 Bytes::own(std::vector<std::uint8_t>{0, 1, 5, 20, 40, 60, 100, 127})};
  ASSERT_TRUE(x.info.quantisation);
  const auto session = open(settings("quantised"), {x});
  session->infer();
  const Tensor y = session->outputs().at(0);
  ASSERT_TRUE(y.info.quantisation);
  for (std::size_t i = 0; i < 8; ++i) {
    EXPECT_NEAR(real_value(y, i), 2 * real_value(x, i), y.info.quantisation->scales[0]);
  }
}

TEST_P(Backend, TimesTheOperatorsOfEachRun) {
  if (on_gpu() && GetParam() != "ncnn") GTEST_SKIP() << "it gives no operator times on Vulkan";
  std::set<int> runs;
  const auto on_operator = [&](const nng_operator& op) {
    EXPECT_GE(op.duration_ns, 0);
    EXPECT_GT(std::strlen(op.type), 0U);
    runs.insert(op.run);
  };
  const auto session = open(settings("conv"), {conv_input(1)}, {.on_operator = on_operator});
  for (int run = 0; run < 3; ++run) EXPECT_THAT(infer(*session), is_conv_of(1));
  session->unload();
  if (session->remarks().artifacts.empty()) {
    EXPECT_EQ(runs, (std::set{0, 1, 2}));
  } else {
    EXPECT_EQ(session->remarks().artifacts[0].kind, "profile");
    EXPECT_FALSE(fs::is_empty(session->remarks().artifacts[0].path));
  }
}

TEST_P(Backend, ShowsInnerTensorsInOrderAndStillGivesItsOutputs) {
  if (settings("conv").device == Device::npu) GTEST_SKIP() << "an NPU shows no inner tensors";
  std::vector<Values> seen;
  const auto on_tensor = [&](const InnerTensor& inner) {
    if (inner.tensor.info.dtype == DType::float32) seen.push_back(channels_first(inner.tensor));
  };
  EXPECT_THAT(infer(*open(settings("conv"), {conv_input(1)}, {.on_tensor = on_tensor})),
              is_conv_of(1));
  const auto relu = Pointwise(FloatNear(1e-4F), ConvValues(pattern(243, 1), 9, 9).relu);
  const auto first = std::find_if(seen.begin(), seen.end(), testing::Matches(relu));
  ASSERT_NE(first, seen.end());
  EXPECT_THAT(std::vector(first, seen.end()), Contains(is_conv_of(1)));
}

TEST_P(Backend, RefusesEmptyTruncatedAndForeignFiles) {
  const Bytes whole = os::map_file(path_of("conv"));
  expect_refused("");
  expect_refused(whole.text().substr(0, whole.size() / 2));
  expect_refused("<!DOCTYPE html><title>404: this is what a failed download looks like</title>");
}

INSTANTIATE_TEST_SUITE_P(Every, Backend, testing::ValuesIn(backend_names()),
                         [](const auto& backend) { return backend.param; });

}  // namespace
}  // namespace nngauge
