// The double's contexts and devices.
#include <set>
#include <sstream>

#include "handles.h"

struct NNRTDeviceDesc {
  std::string name;
};

namespace ms_double {
namespace {

using DeviceList = std::vector<NNRTDeviceDesc>;

DeviceList devices() {
  DeviceList list;
  std::istringstream names(control().devices);
  for (std::string name; names >> name;) list.push_back({name});
  return list;
}

std::map<const NNRTDeviceDesc*, DeviceList> lists;

const std::string& name_of(const NNRTDeviceDesc* device) {
  for (const auto& [first, list] : lists) {
    for (const NNRTDeviceDesc& listed : list) {
      if (&listed == device) return listed.name;
    }
  }
  expect(false, "a device's description must be in a live list");
  std::abort();
}

// Real ids are full-width hashes too.
std::size_t id_of(const std::string& name) { return std::hash<std::string>()(name); }

Context& open_context(OH_AI_ContextHandle handle) {
  auto& context = live<Context>(handle);
  expect(!context.taken, "a context is set up before the build");
  return context;
}

Settings& nnrt_settings(OH_AI_DeviceInfoHandle handle) {
  auto& info = live<DeviceInfo>(handle);
  expect(info.type == OH_AI_DEVICETYPE_NNRT, "this setting is for an NNRT device");
  return info.settings;
}

// It outlives the leak sanitizer's search.
std::set<const void*>& excused() {
  static auto* const all = new std::set<const void*>;
  return *all;
}

struct NoLeak {
  Handles handles;
  ~NoLeak() {
    expect(handles.size() == excused().size(), "every handle is destroyed before the process ends");
  }
};

}  // namespace

Control& control() {
  static Control state;
  return state;
}

Handles& handles() {
  static NoLeak all;
  return all.handles;
}

void excuse(const void* handle) { excused().insert(handle); }

int live_handles() { return static_cast<int>(handles().size() - excused().size() + lists.size()); }

}  // namespace ms_double

using namespace ms_double;

OH_AI_ContextHandle OH_AI_ContextCreate() { return fails() ? nullptr : hand_out(new Context); }

void OH_AI_ContextDestroy(OH_AI_ContextHandle* context) {
  expect(!live<Context>(*context).model_lives, "a context is destroyed after its model");
  destroy<Context>(context);
}

void OH_AI_ContextSetThreadNum(OH_AI_ContextHandle context, std::int32_t count) {
  open_context(context).real->SetThreadNum(count);
}

void OH_AI_ContextSetThreadAffinityMode(OH_AI_ContextHandle context, int mode) {
  open_context(context).real->SetThreadAffinity(mode);
}

void OH_AI_ContextAddDeviceInfo(OH_AI_ContextHandle context, OH_AI_DeviceInfoHandle info) {
  open_context(context).devices.push_back(live<DeviceInfo>(info));
  destroy<DeviceInfo>(&info);  // It is the context's now, and no longer the caller's.
}

OH_AI_DeviceInfoHandle OH_AI_DeviceInfoCreate(OH_AI_DeviceType type) {
  return fails() ? nullptr : hand_out(new DeviceInfo{type});
}

OH_AI_DeviceInfoHandle OH_AI_CreateNNRTDeviceInfoByType(OH_AI_NNRTDeviceType type) {
  for (const NNRTDeviceDesc& device : devices()) {
    if (device.name.starts_with("CPU") != (type == OH_AI_NNRTDEVICE_CPU)) continue;
    return hand_out(new DeviceInfo{OH_AI_DEVICETYPE_NNRT, {{"device", device.name}}});
  }
  return nullptr;
}

void OH_AI_DeviceInfoDestroy(OH_AI_DeviceInfoHandle* info) { destroy<DeviceInfo>(info); }

void OH_AI_DeviceInfoSetEnableFP16(OH_AI_DeviceInfoHandle info, bool fp16) {
  live<DeviceInfo>(info).settings["fp16"] = fp16 ? "on" : "off";
}

void OH_AI_DeviceInfoSetDeviceId(OH_AI_DeviceInfoHandle info, std::size_t id) {
  for (const NNRTDeviceDesc& device : devices()) {
    if (id_of(device.name) == id) nnrt_settings(info)["device"] = device.name;
  }
  expect(nnrt_settings(info).contains("device"), "a device's id is one from the list");
}

void OH_AI_DeviceInfoSetPerformanceMode(OH_AI_DeviceInfoHandle info, OH_AI_PerformanceMode mode) {
  nnrt_settings(info)["performance"] = std::to_string(mode);
}

void OH_AI_DeviceInfoSetPriority(OH_AI_DeviceInfoHandle info, OH_AI_Priority priority) {
  nnrt_settings(info)["priority"] = std::to_string(priority);
}

OH_AI_Status OH_AI_DeviceInfoAddExtension(OH_AI_DeviceInfoHandle info, const char* key,
                                          const char* value, std::size_t size) {
  const std::set<std::string> keys{"BandMode", "CachePath", "CacheVersion", "ModelName"};
  const std::string text(value, size);
  expect(text.find('\0') == std::string::npos, "an extension's size leaves out the NUL");
  if (!keys.contains(key) || fails()) return OH_AI_STATUS_LITE_ERROR;
  expect(nnrt_settings(info).emplace(key, text).second, "an extension is given once");
  return OH_AI_STATUS_SUCCESS;
}

// Where it fails, it gives what it gives with no devices.
NNRTDeviceDesc* OH_AI_GetAllNNRTDeviceDescs(std::size_t* count) {
  DeviceList list = fails() ? DeviceList() : devices();
  *count = list.size();
  if (list.empty()) return nullptr;
  const NNRTDeviceDesc* first = list.data();
  return (lists[first] = std::move(list)).data();
}

NNRTDeviceDesc* OH_AI_GetElementOfNNRTDeviceDescs(NNRTDeviceDesc* list, std::size_t index) {
  expect(lists.contains(list) && index < lists[list].size(), "an index lies in a live list");
  return fails() ? nullptr : list + index;
}

void OH_AI_DestroyAllNNRTDeviceDescs(NNRTDeviceDesc** list) {
  expect(lists.erase(*list) == 1, "a list of devices is destroyed once");
  *list = nullptr;
}

std::size_t OH_AI_GetDeviceIdFromNNRTDeviceDesc(const NNRTDeviceDesc* device) {
  return id_of(name_of(device));
}

const char* OH_AI_GetNameFromNNRTDeviceDesc(const NNRTDeviceDesc* device) {
  return fails() ? nullptr : name_of(device).c_str();
}

OH_AI_NNRTDeviceType OH_AI_GetTypeFromNNRTDeviceDesc(const NNRTDeviceDesc* device) {
  return name_of(device).starts_with("CPU") ? OH_AI_NNRTDEVICE_CPU : OH_AI_NNRTDEVICE_ACCELERATOR;
}
