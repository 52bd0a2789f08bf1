#include "plan.h"

#include <string_view>

// No SDK has the headers of these, so they are declared as LiteRT 2.2.0 has them. Of TFLite's
// structs, which grow at their ends alone, only the start is.
// NOLINTBEGIN(modernize-*): these declarations follow a C interface.
extern "C" {

struct LiteRtAcceleratorT;

struct TfLiteIntArray {
  int size;
  int data[1];
};

struct TfLiteDelegateParams {
  void* delegate;
  const TfLiteIntArray* nodes_to_replace;
};

struct TfLiteNode {
  const void* tensors_and_user_data[5];
  const TfLiteDelegateParams* builtin_data;  // For a delegate's node.
};

struct TfLiteRegistration {
  const void* functions[5];
  std::int32_t builtin_code;
  const char* custom_name;
};

struct TfLiteContext {
  std::size_t tensors_size;
  int (*GetExecutionPlan)(TfLiteContext*, TfLiteIntArray**);
  const void* others[5];
  int (*GetNodeAndRegistration)(TfLiteContext*, int index, TfLiteNode**, TfLiteRegistration**);
};

struct TfLiteDelegate {
  void* data;
  int (*Prepare)(TfLiteContext*, TfLiteDelegate*);
  const void* buffer_functions[3];
  std::int64_t flags;
  const void* opaque_delegate_builder;
};

int LiteRtCreateAccelerator(LiteRtAcceleratorT**);
int LiteRtSetAcceleratorGetName(LiteRtAcceleratorT*, int (*)(const void*, const char**));
int LiteRtSetAcceleratorGetHardwareSupport(LiteRtAcceleratorT*, int (*)(const void*, int*));
int LiteRtSetDelegateFunction(LiteRtAcceleratorT*,
                              int (*)(void*, void*, const void*, void*, void** wrapper));
int LiteRtRegisterAccelerator(LiteRtEnvironmentT*, LiteRtAcceleratorT*, void*, void (*)(void*));
int LiteRtWrapDelegate(TfLiteDelegate*, void (*)(TfLiteDelegate*), void** wrapper);

}  // extern "C"
// NOLINTEND(modernize-*)

namespace nng::tfl {
namespace {

constexpr int kDelegateOperator = 51;
constexpr int kGpu = 2;
constexpr std::int64_t kAllowsDynamicTensors = 1;

// LiteRT has no call that gives an accelerator its own data back.
thread_local GpuUse* compiling = nullptr;

struct PlanReader : TfLiteDelegate {
  const TfLiteContext* main = nullptr;  // TFLite prepares that subgraph first.
};

std::span<const int> items_of(const TfLiteIntArray& array) {
  return {static_cast<const int*>(array.data), static_cast<std::size_t>(array.size)};
}

int read_plan(TfLiteContext* context, TfLiteDelegate* delegate) {
  auto& reader = static_cast<PlanReader&>(*delegate);
  auto& use = *static_cast<GpuUse*>(reader.data);
  if (reader.main == nullptr) reader.main = context;
  TfLiteIntArray* plan = nullptr;
  if (context->GetExecutionPlan(context, &plan) != 0) return 1;
  for (const int index : items_of(*plan)) {
    TfLiteNode* node = nullptr;
    TfLiteRegistration* kind = nullptr;
    if (context->GetNodeAndRegistration(context, index, &node, &kind) != 0) return 1;
    if (kind->builtin_code != kDelegateOperator || kind->custom_name == nullptr ||
        std::string_view(kind->custom_name) != "LITERT_WEBGPU")
      continue;
    const std::span<const int> taken = items_of(*node->builtin_data->nodes_to_replace);
    if (context == reader.main) {
      use.operators.insert(taken.begin(), taken.end());
    } else {
      use.elsewhere += taken.size();
    }
  }
  return 0;
}

int make_reader(void* /*runtime*/, void* /*environment*/, const void* /*accelerator*/,
                void* /*options*/, void** wrapper) {
  auto* const reader = new PlanReader{{compiling, read_plan, {}, kAllowsDynamicTensors, nullptr}};
  return LiteRtWrapDelegate(
      reader, [](TfLiteDelegate* own) { delete static_cast<PlanReader*>(own); }, wrapper);
}

}  // namespace

void read_plan_into(GpuUse& use, LiteRtEnvironmentT* environment) {
  compiling = &use;
  const auto name = [](const void*, const char** answer) {
    *answer = "nngauge";
    return 0;
  };
  const auto hardware = [](const void*, int* answer) {
    *answer = kGpu;
    return 0;
  };
  LiteRtAcceleratorT* accelerator = nullptr;
  if (LiteRtCreateAccelerator(&accelerator) != 0 ||
      LiteRtSetAcceleratorGetName(accelerator, name) != 0 ||
      LiteRtSetAcceleratorGetHardwareSupport(accelerator, hardware) != 0 ||
      LiteRtSetDelegateFunction(accelerator, make_reader) != 0 ||
      LiteRtRegisterAccelerator(environment, accelerator, nullptr, [](void*) {}) != 0) {
    throw Error("LiteRT does not let nngauge see which operators its GPU runs");
  }
}

}  // namespace nng::tfl
