#include "npu.h"

#include <algorithm>
#include <array>

namespace mslite {
namespace {

// The delegate recognises devices by these names. On any other device it takes over no operator.
bool compiles_graphs(const Npu& npu) { return npu.name.starts_with("NPU_"); }
bool runs_om(const Npu& npu) { return npu.name.starts_with("HIAI_F"); }

bool wraps_om(const ModelFile& file) {
  return file.operators == decltype(file.operators){{"Custom", 1}};
}

// The length must not count the closing NUL, or the runtime silently ignores the value.
void add_extension(const DeviceInfo& info, const char* key, const std::string& value) {
  check(OH_AI_DeviceInfoAddExtension(info.get(), key, value.data(), value.size()),
        ("take the NPU setting " + std::string(key)).c_str());
}

}  // namespace

bool Npu::is_known_to_delegate() const { return compiles_graphs(*this) || runs_om(*this); }

bool Npu::is_kirin() const {
  return runs_om(*this) || nng::capitals(name).find("KIRIN") != std::string::npos;
}

std::vector<Npu> list_npus() {
  std::size_t count = 0;
  const Owned<NNRTDeviceDesc, OH_AI_DestroyAllNNRTDeviceDescs> all(
      OH_AI_GetAllNNRTDeviceDescs(&count));
  std::vector<Npu> npus;
  for (std::size_t i = 0; all && i < count; ++i) {
    const NNRTDeviceDesc* device =
        required(OH_AI_GetElementOfNNRTDeviceDescs(all.get(), i), "read the list of NNRt devices");
    if (OH_AI_GetTypeFromNNRTDeviceDesc(device) != OH_AI_NNRTDEVICE_ACCELERATOR) continue;
    npus.push_back({OH_AI_GetDeviceIdFromNNRTDeviceDesc(device),
                    required(OH_AI_GetNameFromNNRTDeviceDesc(device), "name an NNRt device")});
  }
  std::stable_partition(npus.begin(), npus.end(), compiles_graphs);
  return npus;
}

Npu npu_for(const ModelFile& file) {
  const std::vector<Npu> npus = list_npus();
  if (npus.empty()) throw nng::Unavailable("NNRt lists no NPU on this device; use --device cpu");
  const bool om = wraps_om(file);
  const auto found =
      std::find_if(npus.begin(), npus.end(), [&](const Npu& npu) { return runs_om(npu) == om; });
  if (found != npus.end()) return *found;
  // Another maker's driver may have a Custom operator of its own.
  if (om) return npus.front();
  throw nng::Unavailable(
      "the only NPU that NNRt lists is HIAI_F, which runs compiled models alone. Convert the "
      "model to .om with CANN Kit's tools and run that, or use --device cpu");
}

DeviceInfo npu_device_info(const Npu& npu, const nng::LoadRequest& request,
                           const nng::ModelCache& cache) {
  const auto choice = [&](const nng::Option& option) {
    return nng::npu::choice_index(option, request);
  };
  constexpr std::array band_modes{"HIAI_BANDMODE_UNSET", "HIAI_BANDMODE_LOW",
                                  "HIAI_BANDMODE_NORMAL", "HIAI_BANDMODE_HIGH"};

  DeviceInfo info(required(OH_AI_DeviceInfoCreate(OH_AI_DEVICETYPE_NNRT), "set up the NPU"));
  OH_AI_DeviceInfoSetDeviceId(info.get(), npu.id);
  OH_AI_DeviceInfoSetEnableFP16(info.get(), request.fp16);
  OH_AI_DeviceInfoSetPerformanceMode(
      info.get(), static_cast<OH_AI_PerformanceMode>(choice(nng::npu::performance_mode)));
  OH_AI_DeviceInfoSetPriority(info.get(), static_cast<OH_AI_Priority>(choice(nng::npu::priority)));
  const char* const band_mode = band_modes.at(choice(nng::npu::band_mode));
  if (runs_om(npu)) add_extension(info, "BandMode", band_mode);
  if (cache.enabled()) {
    add_extension(info, "CachePath", cache.folder());
    add_extension(info, "CacheVersion", std::to_string(cache.version()));
    add_extension(info, "ModelName", cache.tag());
  }
  return info;
}

void report_band_mode(const nng::Host& host, const nng::LoadRequest& request, const Npu* npu) {
  const std::string asked = nng::npu::band_mode.in(request);
  const bool applies = npu != nullptr && runs_om(*npu);
  if (npu != nullptr) host.effect("band_mode", applies ? asked : "unset");
  if (applies || asked == "unset" || asked == nng::npu::band_mode.fallback) return;
  host.note("band_mode=" + asked + " did nothing on " + (npu != nullptr ? npu->name : "the CPU") +
            ". MindSpore Lite applies it only on the NPU called HIAI_F, which takes a .ms model "
            "that wraps an .om. To use it, run the model as an .om.");
}

}  // namespace mslite
