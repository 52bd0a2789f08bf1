// The part of the HarmonyOS NDK's MindSpore Lite API that the plug-in and its recipes call, for
// building them without the NDK. Names, types and numbers are those of the NDK's headers.
#pragma once

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(modernize-avoid-c-arrays,performance-enum-size,readability-enum-initial-value): C
// ABI.
#pragma GCC visibility push(default)
extern "C" {

enum OH_AI_Status : std::uint32_t {
  OH_AI_STATUS_SUCCESS = 0,
  OH_AI_STATUS_LITE_ERROR = 0xFFFFFFFF
};
enum OH_AI_ModelType : std::uint32_t { OH_AI_MODELTYPE_MINDIR = 0 };
enum OH_AI_DeviceType : std::uint32_t { OH_AI_DEVICETYPE_CPU = 0, OH_AI_DEVICETYPE_NNRT = 60 };
enum OH_AI_NNRTDeviceType : std::uint32_t {
  OH_AI_NNRTDEVICE_CPU = 1,
  OH_AI_NNRTDEVICE_ACCELERATOR = 3
};
enum OH_AI_PerformanceMode : std::uint32_t {
  OH_AI_PERFORMANCE_NONE = 0,
  OH_AI_PERFORMANCE_EXTREME = 4
};
enum OH_AI_Priority : std::uint32_t {};
enum OH_AI_DataType : std::int32_t {};
enum OH_AI_Format : std::uint32_t {};

using OH_AI_ContextHandle = void*;
using OH_AI_DeviceInfoHandle = void*;
using OH_AI_ModelHandle = void*;
using OH_AI_TensorHandle = void*;
struct NNRTDeviceDesc;

struct OH_AI_TensorHandleArray {
  std::size_t handle_num;
  OH_AI_TensorHandle* handle_list;
};
inline constexpr std::size_t OH_AI_MAX_SHAPE_NUM = 32;
struct OH_AI_ShapeInfo {
  std::size_t shape_num;
  std::int64_t shape[OH_AI_MAX_SHAPE_NUM];
};
struct OH_AI_CallBackParam {
  char* node_name;
  char* node_type;
};
using OH_AI_KernelCallBack = bool (*)(OH_AI_TensorHandleArray, OH_AI_TensorHandleArray,
                                      OH_AI_CallBackParam);

OH_AI_ContextHandle OH_AI_ContextCreate();
void OH_AI_ContextDestroy(OH_AI_ContextHandle* context);
void OH_AI_ContextSetThreadNum(OH_AI_ContextHandle context, std::int32_t count);
void OH_AI_ContextSetThreadAffinityMode(OH_AI_ContextHandle context, int mode);
void OH_AI_ContextAddDeviceInfo(OH_AI_ContextHandle context, OH_AI_DeviceInfoHandle info);

OH_AI_DeviceInfoHandle OH_AI_DeviceInfoCreate(OH_AI_DeviceType type);
OH_AI_DeviceInfoHandle OH_AI_CreateNNRTDeviceInfoByType(OH_AI_NNRTDeviceType type);
void OH_AI_DeviceInfoDestroy(OH_AI_DeviceInfoHandle* info);
void OH_AI_DeviceInfoSetEnableFP16(OH_AI_DeviceInfoHandle info, bool fp16);
void OH_AI_DeviceInfoSetDeviceId(OH_AI_DeviceInfoHandle info, std::size_t id);
void OH_AI_DeviceInfoSetPerformanceMode(OH_AI_DeviceInfoHandle info, OH_AI_PerformanceMode mode);
void OH_AI_DeviceInfoSetPriority(OH_AI_DeviceInfoHandle info, OH_AI_Priority priority);
OH_AI_Status OH_AI_DeviceInfoAddExtension(OH_AI_DeviceInfoHandle info, const char* key,
                                          const char* value, std::size_t size);

NNRTDeviceDesc* OH_AI_GetAllNNRTDeviceDescs(std::size_t* count);
NNRTDeviceDesc* OH_AI_GetElementOfNNRTDeviceDescs(NNRTDeviceDesc* list, std::size_t index);
void OH_AI_DestroyAllNNRTDeviceDescs(NNRTDeviceDesc** list);
std::size_t OH_AI_GetDeviceIdFromNNRTDeviceDesc(const NNRTDeviceDesc* device);
const char* OH_AI_GetNameFromNNRTDeviceDesc(const NNRTDeviceDesc* device);
OH_AI_NNRTDeviceType OH_AI_GetTypeFromNNRTDeviceDesc(const NNRTDeviceDesc* device);

OH_AI_ModelHandle OH_AI_ModelCreate();
void OH_AI_ModelDestroy(OH_AI_ModelHandle* model);
OH_AI_Status OH_AI_ModelBuildFromFile(OH_AI_ModelHandle model, const char* path,
                                      OH_AI_ModelType type, OH_AI_ContextHandle context);
OH_AI_TensorHandleArray OH_AI_ModelGetInputs(OH_AI_ModelHandle model);
OH_AI_TensorHandleArray OH_AI_ModelGetOutputs(OH_AI_ModelHandle model);
OH_AI_Status OH_AI_ModelResize(OH_AI_ModelHandle model, OH_AI_TensorHandleArray inputs,
                               OH_AI_ShapeInfo* shapes, std::size_t count);
OH_AI_Status OH_AI_ModelPredict(OH_AI_ModelHandle model, OH_AI_TensorHandleArray inputs,
                                OH_AI_TensorHandleArray* outputs, OH_AI_KernelCallBack before,
                                OH_AI_KernelCallBack after);

OH_AI_DataType OH_AI_TensorGetDataType(OH_AI_TensorHandle tensor);
OH_AI_Format OH_AI_TensorGetFormat(OH_AI_TensorHandle tensor);
const std::int64_t* OH_AI_TensorGetShape(OH_AI_TensorHandle tensor, std::size_t* rank);
const void* OH_AI_TensorGetData(OH_AI_TensorHandle tensor);
void* OH_AI_TensorGetMutableData(OH_AI_TensorHandle tensor);
}
#pragma GCC visibility pop
// NOLINTEND(modernize-avoid-c-arrays,performance-enum-size,readability-enum-initial-value)
