// What this backend calls in the Neural Network Runtime (NNRt) and in CANN Kit.
// docs/npu.md names the source of each declaration. C enums are passed as int.
#pragma once

#include <memory>

#include "library.h"

namespace hiai {

struct NnCompilation;
struct NnExecutor;
struct NnModel;
struct NnTensor;
struct NnTensorDesc;
struct NnIndices {  // OH_NN_UInt32Array
  std::uint32_t* data;
  std::uint32_t size;
};

// libneural_network_core.so
struct Core {
  Library library{"libneural_network_core.so"};
  template <class Signature>
  using F = Function<Signature>;
  using C = NnCompilation;
  using D = NnTensorDesc;
  using E = NnExecutor;
  using T = NnTensor;

  F<Code(const size_t**, uint32_t*)> device_ids{library, "OH_NNDevice_GetAllDevicesID"};
  F<Code(size_t, const char**)> device_name{library, "OH_NNDevice_GetName"};

  F<C*(const NnModel*)> compile_graph{library, "OH_NNCompilation_Construct"};
  F<C*(const void*, size_t)> compile_buffer{library,
                                            "OH_NNCompilation_ConstructWithOfflineModelBuffer"};
  F<Code(C*, size_t)> set_device{library, "OH_NNCompilation_SetDevice"};
  F<Code(C*, const char*, uint32_t)> set_cache{library, "OH_NNCompilation_SetCache"};
  F<Code(C*, int)> set_performance_mode{library, "OH_NNCompilation_SetPerformanceMode"};
  F<Code(C*, int)> set_priority{library, "OH_NNCompilation_SetPriority"};
  F<Code(C*, bool)> enable_float16{library, "OH_NNCompilation_EnableFloat16"};
  F<Code(C*)> build{library, "OH_NNCompilation_Build"};
  F<void(C**)> destroy_compilation{library, "OH_NNCompilation_Destroy"};

  F<E*(C*)> create_executor{library, "OH_NNExecutor_Construct"};
  F<Code(const E*, size_t*)> input_count{library, "OH_NNExecutor_GetInputCount"};
  F<Code(const E*, size_t*)> output_count{library, "OH_NNExecutor_GetOutputCount"};
  F<D*(const E*, size_t)> input_desc{library, "OH_NNExecutor_CreateInputTensorDesc"};
  F<D*(const E*, size_t)> output_desc{library, "OH_NNExecutor_CreateOutputTensorDesc"};
  F<Code(E*, T**, size_t, T**, size_t)> run{library, "OH_NNExecutor_RunSync"};
  F<Code(E*, uint32_t, int32_t**, uint32_t*)> output_shape{library, "OH_NNExecutor_GetOutputShape"};
  F<void(E**)> destroy_executor{library, "OH_NNExecutor_Destroy"};

  F<D*()> create_desc{library, "OH_NNTensorDesc_Create"};
  F<Code(const D*, const char**)> get_name{library, "OH_NNTensorDesc_GetName"};
  F<Code(const D*, int*)> get_type{library, "OH_NNTensorDesc_GetDataType"};
  F<Code(const D*, int*)> get_format{library, "OH_NNTensorDesc_GetFormat"};
  F<Code(const D*, int32_t**, size_t*)> get_shape{library, "OH_NNTensorDesc_GetShape"};
  F<Code(D*, int)> set_type{library, "OH_NNTensorDesc_SetDataType"};
  F<Code(D*, const int32_t*, size_t)> set_shape{library, "OH_NNTensorDesc_SetShape"};
  F<Code(D**)> destroy_desc{library, "OH_NNTensorDesc_Destroy"};

  F<T*(size_t, D*)> create_tensor{library, "OH_NNTensor_Create"};
  F<T*(size_t, D*, size_t)> create_sized_tensor{library, "OH_NNTensor_CreateWithSize"};
  F<void*(const T*)> tensor_data{library, "OH_NNTensor_GetDataBuffer"};
  F<Code(const T*, size_t*)> tensor_size{library, "OH_NNTensor_GetSize"};
  F<Code(T**)> destroy_tensor{library, "OH_NNTensor_Destroy"};
};

// libhiai_foundation.so
struct Cann {
  Library library{"libhiai_foundation.so"};
  template <class Signature>
  using F = Function<Signature>;
  using C = NnCompilation;

  F<const char*()> version{library, "HMS_HiAI_GetVersion"};
  F<int(const void*, size_t)> incompatible{library, "HMS_HiAICompatibility_CheckFromBuffer"};
  F<Code(C*, int)> set_band_mode{library, "HMS_HiAIOptions_SetBandMode"};
  F<Code(C*, int*, size_t)> set_device_order{library, "HMS_HiAIOptions_SetModelDeviceOrder"};
  F<Code(C*, int)> set_fallback_mode{library, "HMS_HiAIOptions_SetFallbackMode"};
  F<Code(C*, NnTensorDesc**, size_t)> set_input_shapes{library,
                                                       "HMS_HiAIOptions_SetInputTensorShapes"};
  F<Code(C*, int, const char*)> set_om_options{library, "HMS_HiAIOptions_SetOmOptions"};
};

// libneural_network_runtime.so. Opening it adds the driver devices to the list.
struct Builder {
  Library library{"libneural_network_runtime.so"};
  template <class Signature>
  using F = Function<Signature>;
  using A = const NnIndices*;
  using M = NnModel;

  F<M*()> create_model{library, "OH_NNModel_Construct"};
  F<Code(M*, const NnTensorDesc*)> add_tensor{library, "OH_NNModel_AddTensorToModel"};
  F<Code(M*, uint32_t, int)> set_tensor_type{library, "OH_NNModel_SetTensorType"};
  F<Code(M*, uint32_t, const void*, size_t)> set_tensor_data{library, "OH_NNModel_SetTensorData"};
  F<Code(M*, int, A, A, A)> add_operation{library, "OH_NNModel_AddOperation"};
  F<Code(M*, A, A)> specify_ends{library, "OH_NNModel_SpecifyInputsAndOutputs"};
  F<Code(M*)> finish{library, "OH_NNModel_Finish"};
  F<void(M**)> destroy_model{library, "OH_NNModel_Destroy"};
};

// Each opens its library on first use, and leaves the functions empty if it is not there.
const Core& core();
const Cann& cann();
const Builder& builder();

// Throws Unavailable unless NNRt is there and has the functions that free its handles.
void require_core();

struct Destroy {
  void operator()(NnCompilation* handle) const { core().destroy_compilation.unchecked(&handle); }
  void operator()(NnExecutor* handle) const { core().destroy_executor.unchecked(&handle); }
  void operator()(NnTensorDesc* handle) const { core().destroy_desc.unchecked(&handle); }
  void operator()(NnTensor* handle) const { core().destroy_tensor.unchecked(&handle); }
  void operator()(NnModel* handle) const { builder().destroy_model.unchecked(&handle); }
};
template <class Handle>
using Owned = std::unique_ptr<Handle, Destroy>;

}  // namespace hiai
