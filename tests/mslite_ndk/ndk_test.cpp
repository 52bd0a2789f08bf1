// The phone's plug-in against the double: all that the conformance suite leaves out.
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <set>

#include "backend/plugins.h"
#include "backend/session.h"
#include "control.h"
#include "os/files.h"
#include "support/errors.h"
#include "support/paths.h"

namespace nngauge {
namespace {
namespace fs = std::filesystem;
using ms_double::control;
using ms_double::npu_setting;
using test::refuses;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class MsliteNdk : public testing::Test {
 protected:
  void SetUp() override {
    setenv("NNGAUGE_PLUGIN_DIR", PLUGIN_DIR, 1);
    control() = {.devices = "CPU_driver HIAI_F NPU_kirin"};
  }
  void TearDown() override { EXPECT_EQ(ms_double::live_handles(), 0); }

  static LoadSettings on_npu(const std::string& file) {
    return {"mslite", test::test_models() / "mslite" / file, Device::npu};
  }

  // Runs twice, on zeros, with 4 for each dynamic size.
  Remarks run(const LoadSettings& how, Observer observer = {}) {
    std::vector<Tensor> inputs;
    for (TensorInfo info : describe_model("mslite", how.model).inputs) {
      std::replace(info.shape.begin(), info.shape.end(), dynamic_size, std::int64_t{4});
      inputs.push_back({info, Bytes::own(std::vector<std::byte>(byte_size(info)))});
    }
    Session session(how, inputs, scratch_.path(), std::move(observer));
    session.load();
    session.init_tensors();
    session.infer();
    session.infer();
    session.unload();
    return session.remarks();
  }

  LoadSettings cached(const std::string& file) {
    LoadSettings how = on_npu(file);
    how.options = {{"cache", "on"}, {"cache_dir", scratch_.path() / "cache"}};
    return how;
  }

  // Returns the functions that were made to fail.
  std::set<std::string> fail_each_call(const LoadSettings& how) {
    run(how);
    std::set<std::string> failed;
    for (int call = std::exchange(control().calls, 0); call > 0; --call) {
      control().failing_call = call;
      const auto cause = testing::ContainsRegex("Lite could not|Lite gave no data|lists no NPU");
      EXPECT_THAT([&] { run(how); }, testing::ThrowsMessage<UserError>(cause)) << control().failed;
      EXPECT_EQ(ms_double::live_handles(), 0) << control().failed;
      failed.insert(control().failed);
      control().calls = 0;
    }
    control().failing_call = 0;
    return failed;
  }

  os::TempDir scratch_;
};

TEST_F(MsliteNdk, ListsAnNpuOnlyWhereThereIsAnAccelerator) {
  EXPECT_EQ(probe_backend("mslite").devices.at(1).name, "NPU_kirin");
  for (const char* devices : {"", "CPU_driver"}) {
    control().devices = devices;
    EXPECT_THAT(probe_backend("mslite").devices,
                ElementsAre(testing::Field(&DeviceInfo::kind, Device::cpu)));
    EXPECT_THROW(run(on_npu("conv.ms")), Unavailable);
  }
}

TEST_F(MsliteNdk, ResultsSayThatADoubleMadeThem) {
  EXPECT_THAT(probe_backend("mslite").version, HasSubstr("test_double"));
  EXPECT_THAT(run(on_npu("conv.ms")).notes, Contains(HasSubstr("test_double")));
}

TEST_F(MsliteNdk, AsksForFp32AndNoCacheAndKnowsThatAKirinComputesInFp16) {
  const Remarks remarks = run(on_npu("conv.ms"));
  EXPECT_EQ(remarks.effects.reported.at("device"), "npu");
  EXPECT_EQ(remarks.effects.reported.at("precision"), "fp16");
  EXPECT_EQ(remarks.effects.reported.at("cpu_parts"), "unknown");
  EXPECT_EQ(remarks.effects.reported.at("unload"), "skipped");
  EXPECT_EQ(remarks.effects.reported.at("cache"), "off");
  EXPECT_STREQ(npu_setting("device"), "NPU_kirin");
  EXPECT_STREQ(npu_setting("CachePath"), "");
  EXPECT_STREQ(npu_setting("fp16"), "off");
}

TEST_F(MsliteNdk, DoesNotKnowThePrecisionOfAnotherNpu) {
  control().devices = "NPU_other";
  EXPECT_EQ(run(on_npu("conv.ms")).effects.reported.at("precision"), "unknown");
}

TEST_F(MsliteNdk, PassesEachOptionInTheSystemsOwnTerms) {
  LoadSettings how = cached("conv.ms");
  how.precision = Precision::fp16;
  how.options.insert({{"performance_mode", "extreme"},
                      {"priority", "low"},
                      {"cache_version", "7"},
                      {"cache_model_tag", "mine"}});
  run(how);
  EXPECT_STREQ(npu_setting("performance"), "4");
  EXPECT_STREQ(npu_setting("priority"), "1");
  EXPECT_STREQ(npu_setting("fp16"), "on");
  EXPECT_STREQ(npu_setting("CacheVersion"), "7");
  EXPECT_STREQ(npu_setting("ModelName"), "mine");
}

TEST_F(MsliteNdk, SetsTheBandModeOnHiai) {
  LoadSettings how = on_npu("custom.ms");
  for (const auto& [given, applied, passed] : {std::tuple("", "normal", "HIAI_BANDMODE_NORMAL"),
                                               std::tuple("high", "high", "HIAI_BANDMODE_HIGH")}) {
    if (*given != '\0') how.options["band_mode"] = given;
    Session session(how, {}, scratch_.path());
    // The runtime under the double has no kernel for the wrapper.
    EXPECT_THROW(session.load(), UserError);
    EXPECT_STREQ(npu_setting("BandMode"), passed);
    EXPECT_EQ(session.remarks().effects.reported.at("band_mode"), applied);
    EXPECT_THAT(session.remarks().notes, Not(Contains(HasSubstr("band_mode"))));
  }
}

TEST_F(MsliteNdk, SaysThatTheBandModeDoesNothingElsewhere) {
  LoadSettings how = on_npu("conv.ms");
  EXPECT_THAT(run(how).notes, Not(Contains(HasSubstr("band_mode"))));
  how.options["band_mode"] = "high";
  const Remarks remarks = run(how);
  EXPECT_STREQ(npu_setting("BandMode"), "");
  EXPECT_EQ(remarks.effects.reported.at("band_mode"), "unset");
  EXPECT_THAT(remarks.notes, Contains(HasSubstr("band_mode=high did nothing on NPU_kirin")));
  how.device = Device::cpu;
  EXPECT_THAT(run(how).notes, Contains(HasSubstr("band_mode=high did nothing on the CPU")));
}

TEST_F(MsliteNdk, TellsAFirstLoadFromACachedOneAndSharesNoCache) {
  LoadSettings how = cached("conv.ms");
  how.options["cache_model_tag"] = "same";
  const auto cache = [&] { return run(how).effects.reported.at("cache"); };
  EXPECT_EQ(cache(), "built");
  EXPECT_EQ(cache(), "loaded");
  how.options["cache_version"] = "2";
  EXPECT_EQ(cache(), "built");
  how.options["band_mode"] = "low";
  EXPECT_EQ(cache(), "built");
  how.model = on_npu("two_way.ms").model;
  EXPECT_EQ(cache(), "built");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch_.path() / "cache"), {}), 3);
}

TEST_F(MsliteNdk, CallsItCpuWhenTheDelegateOffloadedNothing) {
  control().devices = "another_makers_npu";
  const Remarks remarks = run(on_npu("conv.ms"));
  EXPECT_EQ(remarks.effects.reported.at("device"), "cpu");
  EXPECT_THAT(remarks.notes, Contains(HasSubstr("offloaded nothing")));
}

TEST_F(MsliteNdk, DoesNotCallItNpuWithoutProof) {
  control().silent_callbacks = true;
  EXPECT_EQ(run(on_npu("conv.ms")).effects.reported.at("device"), "unknown");
}

TEST_F(MsliteNdk, NamesTheOperatorsLeftOnTheCpu) {
  control().leave_first_kernel_on_cpu = true;
  std::vector<std::string> seen;
  const auto on_operator = [&](const nng_operator& op) {
    if (op.run == 0) seen.push_back(op.type + std::string(op.device != nullptr ? " on cpu" : ""));
  };
  EXPECT_EQ(run(on_npu("conv.ms"), {.on_operator = on_operator}).effects.reported.at("device"),
            "unknown");
  EXPECT_THAT(seen, ElementsAre("Conv2DFusion on cpu", "NNRT"));
}

TEST_F(MsliteNdk, GivesHiaiOnlyModelsThatWrapAnOm) {
  // The runtime under the double has no kernel for the wrapper, so the load goes no further.
  EXPECT_THAT([&] { run(on_npu("custom.ms")); }, refuses("could not load"));
  EXPECT_STREQ(npu_setting("device"), "HIAI_F");
  control().devices = "HIAI_F";
  EXPECT_THAT([&] { run(on_npu("conv.ms")); },
              testing::ThrowsMessage<Unavailable>(HasSubstr("to .om")));
}

TEST_F(MsliteNdk, WarnsOfFiveDimensionsOnTheNpuAlone) {
  LoadSettings how = on_npu("five_dimensions.ms");
  EXPECT_THAT([&] { run(how); }, refuses("more than four dimensions", "'x'"));
  control().devices = "another_makers_npu";
  EXPECT_THAT(run(how).notes, Contains(HasSubstr("more than four dimensions")));
  how.device = Device::cpu;
  EXPECT_THAT(run(how).notes, Not(Contains(HasSubstr("dimensions"))));
}

TEST_F(MsliteNdk, SaysToFixTheShapesWhereTheNpuCannotResize) {
  EXPECT_THAT([&] { run(on_npu("dynamic.ms")); }, refuses("fixed input shapes"));
}

TEST_F(MsliteNdk, HandsMindIrToTheSystemAndSaysHowToConvertIt) {
  EXPECT_THAT([&] { run(on_npu("relu.mindir")); }, refuses("MindIR", "nngauge-ms-convert"));
  EXPECT_STREQ(npu_setting("device"), "NPU_kirin");
}

TEST_F(MsliteNdk, RefusesToShowInnerTensors) {
  const Observer observer{.on_tensor = [](const InnerTensor&) {}};
  EXPECT_THAT([&] { run(on_npu("conv.ms"), observer); }, refuses("no inner tensors"));
}

TEST_F(MsliteNdk, AFailureOfAnyCallGivesAnErrorAndLeaksNoHandle) {
  LoadSettings resized = on_npu("dynamic.ms");
  resized.device = Device::cpu;
  std::set<std::string> failed = fail_each_call(resized);
  failed.merge(fail_each_call(cached("two_way.ms")));
  EXPECT_THAT(failed, testing::UnorderedElementsAre(
                          "OH_AI_ContextCreate", "OH_AI_DeviceInfoCreate",
                          "OH_AI_DeviceInfoAddExtension", "OH_AI_GetAllNNRTDeviceDescs",
                          "OH_AI_GetElementOfNNRTDeviceDescs", "OH_AI_GetNameFromNNRTDeviceDesc",
                          "OH_AI_ModelCreate", "OH_AI_ModelBuildFromFile", "OH_AI_ModelGetInputs",
                          "OH_AI_ModelGetOutputs", "OH_AI_ModelResize", "OH_AI_ModelPredict",
                          "OH_AI_TensorGetData", "OH_AI_TensorGetMutableData"));
}

// The readers are the desktop plug-in's too.
TEST_F(MsliteNdk, DescribesOrRefusesEveryCutAndEveryChangedByteOfAModel) {
  const fs::path damaged = scratch_.path() / "damaged";
  const auto is_refused = [&](const std::string& bytes) {
    fs::remove(damaged);  // Some file systems flush a file that is truncated and rewritten.
    std::ofstream(damaged, std::ios::binary) << bytes;
    try {
      describe_model("mslite", damaged);
      return false;
    } catch (const UserError&) {
      return true;
    }
  };
  for (const char* file : {"quantised.ms", "relu.mindir"}) {
    const std::string whole(os::map_file(on_npu(file).model).text());
    // A flatbuffer may end in up to seven bytes of padding.
    for (std::size_t at = 0; at + 8 < whole.size(); ++at) {
      EXPECT_TRUE(is_refused(whole.substr(0, at))) << file << " cut at " << at;
      std::string changed = whole;
      changed[at] = static_cast<char>(~changed[at]);
      is_refused(changed);
    }
  }
}

}  // namespace
}  // namespace nngauge
