// libneural_network_core.so: devices, compilations, descriptions and tensors.
#include <filesystem>
#include <fstream>

#include "double.h"

using namespace npu_double;

namespace {

// The same version loads, an older cache is built again, and a newer or damaged one is refused.
Code use_cache(const Compilation& compilation) {
  if (!std::filesystem::is_directory(compilation.cache)) return invalid_path;
  const std::string path = std::string(compilation.cache) + "/cache_info.nncache";
  const int wanted = compilation.settings.at("OH_NNCompilation_SetCache");
  const std::size_t graph = std::hash<std::string_view>()(compilation.file);
  if (std::ifstream file(path); file) {
    int version = 0;
    std::size_t cached = 0;
    if (!(file >> version >> cached)) return invalid_file;
    if (version > wanted) return invalid_parameter;
    require(version < wanted || cached == graph, "two graphs share a cache folder");
    if (version == wanted) return success;
  }
  std::ofstream(path) << wanted << ' ' << graph;
  return success;
}

std::optional<Network> network_of(const Compilation& compilation) {
  if (compilation.model == nullptr) {
    const auto fallback = compilation.settings.find("HMS_HiAIOptions_SetFallbackMode");
    const bool may_use_cpu = fallback == compilation.settings.end() || fallback->second == 0;
    const bool fails_authentication = compilation.file.size() > std::size_t{200} << 20U;
    if (compilation.device != offline_id || fails_authentication ||
        !compiles(compilation.file, may_use_cpu))
      return std::nullopt;
    return parse_network(compilation.file);
  }
  const std::vector<Desc>& tensors = live(compilation.model).tensors;
  if (compilation.device != driver_id) return std::nullopt;
  return Network{"add", {tensors.at(0), tensors.at(1)}, {tensors.at(3)}};
}

Tensor* make_tensor(std::size_t device, Desc* desc, std::size_t bytes) {
  require(state().devices.contains(device), "a tensor is made on no listed device");
  if (bytes == 0 || bytes < live(desc).bytes() || bytes > std::size_t{1} << 30U) return nullptr;
  return adopt(Tensor{device, *desc, std::vector<char>(bytes, '\x7f')});
}

}  // namespace

extern "C" {

Code OH_NNDevice_GetAllDevicesID(const size_t** ids, uint32_t* count) {
  require(*ids == nullptr, "an out-pointer is not null");
  if (fails(__func__)) return failed;
  static std::vector<size_t> listed;
  std::vector<size_t> fresh;  // At another address each time.
  for (const auto& [id, name] : state().devices) fresh.push_back(id);
  listed = std::move(fresh);
  *ids = listed.data();
  *count = static_cast<uint32_t>(listed.size());
  return success;
}

Code OH_NNDevice_GetName(size_t id, const char** name) {
  require(*name == nullptr, "an out-pointer is not null");
  if (fails(__func__) || !state().devices.contains(id)) return failed;
  *name = state().devices[id].c_str();
  return success;
}

Compilation* OH_NNCompilation_Construct(const Model* model) {
  require(live(model).finished, "a model is compiled before Finish");
  return fails(__func__) ? nullptr : adopt(Compilation{.model = model});
}

Compilation* OH_NNCompilation_ConstructWithOfflineModelBuffer(const void* bytes, size_t size) {
  if (fails(__func__) || bytes == nullptr || size == 0) return nullptr;
  return adopt(Compilation{.file = {static_cast<const char*>(bytes), size}});
}

Code OH_NNCompilation_SetDevice(Compilation* compilation, size_t id) {
  require(id != 0, "the device id 0 means any device");
  live(compilation).device = id;
  return set(compilation, __func__, 1);
}

Code OH_NNCompilation_SetCache(Compilation* compilation, const char* folder, uint32_t version) {
  live(compilation).cache = folder;
  return set(compilation, __func__, static_cast<int>(version));
}

Code OH_NNCompilation_SetPerformanceMode(Compilation* compilation, int mode) {
  return set(compilation, __func__, mode);
}
Code OH_NNCompilation_SetPriority(Compilation* compilation, int priority) {
  return set(compilation, __func__, priority);
}
Code OH_NNCompilation_EnableFloat16(Compilation* compilation, bool on) {
  return set(compilation, __func__, on ? 1 : 0);
}

Code OH_NNCompilation_Build(Compilation* compilation) {
  require(!live(compilation).tried, "Build is called twice");
  compilation->tried = true;
  state().settings = compilation->settings;
  std::optional<Network> network = network_of(*compilation);
  if (fails(__func__) || !network) return failed;
  for (std::size_t i = 0; i < compilation->input_shapes.size(); ++i) {
    network->inputs.at(i).shape = live(compilation->input_shapes[i]).shape;
  }
  const Code cached = compilation->cache != nullptr ? use_cache(*compilation) : success;
  if (cached == success) compilation->built = std::move(network);
  return cached;
}

void OH_NNCompilation_Destroy(Compilation** compilation) {
  // Reads the borrowed file once more, for the address sanitizer to see.
  parse_network(live(*compilation).file);
  release(compilation);
}

Desc* OH_NNTensorDesc_Create() { return fails(__func__) ? nullptr : adopt(Desc{}); }

Code OH_NNTensorDesc_Destroy(Desc** desc) {
  release(desc);
  return success;
}

Code OH_NNTensorDesc_GetName(const Desc* desc, const char** name) {
  require(*name == nullptr, "an out-pointer is not null");
  if (fails(__func__)) return failed;
  *name = live(desc).name.c_str();
  return success;
}

Code OH_NNTensorDesc_GetDataType(const Desc* desc, int* type) {
  if (fails(__func__)) return failed;
  *type = live(desc).type;
  return success;
}

Code OH_NNTensorDesc_GetFormat(const Desc* desc, int* format) {
  if (fails(__func__)) return failed;
  *format = live(desc).shape.size() == 4 ? 1 : 0;
  return success;
}

Code OH_NNTensorDesc_GetShape(const Desc* desc, int32_t** shape, size_t* rank) {
  require(*shape == nullptr, "an out-pointer is not null");
  if (fails(__func__)) return failed;
  *shape = const_cast<int32_t*>(live(desc).shape.data());
  *rank = desc->shape.size();
  return success;
}

Code OH_NNTensorDesc_SetDataType(Desc* desc, int type) {
  if (fails(__func__)) return failed;
  live(desc).type = type;
  return success;
}

Code OH_NNTensorDesc_SetShape(Desc* desc, const int32_t* shape, size_t rank) {
  if (fails(__func__) || rank < 1 || rank > 10) return invalid_parameter;
  live(desc).shape = std::vector(shape, shape + rank);
  return success;
}

Tensor* OH_NNTensor_Create(size_t device, Desc* desc) {
  return fails(__func__) ? nullptr : make_tensor(device, desc, live(desc).bytes());
}

Tensor* OH_NNTensor_CreateWithSize(size_t device, Desc* desc, size_t bytes) {
  return fails(__func__) ? nullptr : make_tensor(device, desc, bytes);
}

void* OH_NNTensor_GetDataBuffer(const Tensor* tensor) {
  return fails(__func__) ? nullptr : const_cast<char*>(live(tensor).data.data());
}

Code OH_NNTensor_GetSize(const Tensor* tensor, size_t* bytes) {
  if (fails(__func__)) return failed;
  *bytes = live(tensor).data.size();
  return success;
}

Code OH_NNTensor_Destroy(Tensor** tensor) {
  release(tensor);
  return success;
}
}
