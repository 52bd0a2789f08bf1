// The hiai plug-in against the double, under the address sanitizer.
#include <gmock/gmock.h>

#include <algorithm>

#include "backend/plugins.h"
#include "backend/session.h"
#include "base/text.h"
#include "double.h"
#include "os/files.h"
#include "support/errors.h"
#include "support/paths.h"

namespace nngauge {
namespace {
using npu_double::state;
using testing::HasSubstr;
using testing::Pair;
using Options = std::map<std::string, std::string>;

// Describes, loads, runs twice and unloads.
Remarks use(const std::string& name, Options options = {}, Precision precision = Precision::fp32,
            Observer observer = {}) {
  const std::string path = test::test_models() / "hiai" / (name + ".om");
  std::vector<Tensor> inputs;
  for (TensorInfo info : describe_model("hiai", path).inputs) {
    std::replace(info.shape.begin(), info.shape.end(), dynamic_size, std::int64_t{4});
    inputs.push_back({info, Bytes::own(std::vector<float>(element_count(info.shape), 1))});
  }
  const os::TempDir work;
  options["max_output_mb"] = "1";
  Session session({"hiai", path, Device::npu, 1, precision, std::move(options)}, inputs,
                  work.path(), std::move(observer));
  session.load();
  session.init_tensors();
  session.infer();
  session.infer();
  session.unload();
  return session.remarks();
}

// `job` returns the error that it ended with. Gives the number of calls that were made to fail.
int fail_each_call(const std::function<std::string()>& job) {
  for (int call = 1;; ++call) {
    state().calls = 0;
    state().fail_at = call;
    state().failed_call.clear();
    const std::string error = job();
    state().fail_at = 0;
    EXPECT_THAT(state().live, testing::IsEmpty()) << "after call " << call;
    if (state().failed_call.empty()) return call - 1;
    EXPECT_THAT(error, HasSubstr(state().failed_call + " failed"));
  }
}

TEST(Hiai, IsThereForTheConformanceSuite) {
  EXPECT_EQ(probe_backend("hiai").unavailable, std::nullopt);
}

TEST(Hiai, AFailureOfAnyCallIsNamedAndLeaksNothing) {
  const os::TempDir cache;
  const Options options{{"cache", "on"},
                        {"cache_dir", cache.path()},
                        {"priority", "high"},
                        {"performance_mode", "low"}};
  for (const char* name : {"conv", "dynamic", "two_way"}) {
    const auto job = [&]() -> std::string {
      try {
        use(name, options, Precision::fp16, {.on_operator = [](const nng_operator&) {}});
      } catch (const UserError& error) {
        return error.what();
      }
      return "";
    };
    EXPECT_GT(fail_each_call(job), 50);
  }
}

TEST(Hiai, AFailureOfAnyCallInTheSelfTestIsNamedAndLeaksNothing) {
  const auto job = [] {
    const RuntimeInfo info = probe_backend("hiai", Probing::self_test);
    std::vector<std::string> said{info.unavailable.value_or("")};
    for (const auto& [check, outcome] : info.self_test) said.push_back(outcome.text);
    return join(said, " ");
  };
  EXPECT_GT(fail_each_call(job), 100);
}

TEST(Hiai, ByDefaultPinsTheNpuWithNoFallbackAndANormalBand) {
  EXPECT_EQ(use("conv").effects.reported.at("device"), "npu");
  EXPECT_THAT(state().settings,
              testing::UnorderedElementsAre(Pair("OH_NNCompilation_SetDevice", 1),
                                            Pair("HMS_HiAIOptions_SetBandMode", 2),
                                            Pair("HMS_HiAIOptions_SetModelDeviceOrder", 1),
                                            Pair("HMS_HiAIOptions_SetFallbackMode", 1)));
}

TEST(Hiai, ALoadCompilesOnce) {
  const std::string path = test::test_models() / "hiai/conv.om";
  const os::TempDir work;
  Session session({"hiai", path, Device::npu}, {}, work.path());
  state().compilations = 0;
  session.load();
  EXPECT_EQ(state().compilations, 1);
}

TEST(Hiai, PassesEachOptionAsTheSystemNumbersIt) {
  use("conv",
      {{"band_mode", "high"},
       {"performance_mode", "extreme"},
       {"priority", "low"},
       {"fallback", "on"}},
      Precision::fp16);
  EXPECT_THAT(
      state().settings,
      testing::IsSupersetOf(
          {Pair("HMS_HiAIOptions_SetBandMode", 3), Pair("OH_NNCompilation_SetPerformanceMode", 4),
           Pair("OH_NNCompilation_SetPriority", 1), Pair("OH_NNCompilation_EnableFloat16", 1),
           Pair("HMS_HiAIOptions_SetModelDeviceOrder", 12),
           Pair("HMS_HiAIOptions_SetFallbackMode", 0)}));
}

TEST(Hiai, KeepsACacheForEachModelAndOptionSetAndFollowsItsVersion) {
  const os::TempDir cache;
  const auto load = [&](const char* name, const char* version, const char* band = "normal") {
    return use(name, {{"cache", "on"},
                      {"cache_dir", cache.path()},
                      {"cache_version", version},
                      {"cache_model_tag", "../shared tag"},
                      {"band_mode", band}})
        .effects.reported.at("cache");
  };
  EXPECT_EQ(load("conv", "2"), "built");
  EXPECT_EQ(load("conv", "2"), "loaded");
  EXPECT_EQ(load("two_way", "2"), "built");
  EXPECT_EQ(load("conv", "2", "high"), "built");
  EXPECT_EQ(load("conv", "30"), "built");
  EXPECT_THAT([&] { load("conv", "1"); },
              test::refuses("newer than cache_version", cache.path().string()));
}

}  // namespace
}  // namespace nngauge
