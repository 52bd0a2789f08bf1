// The test double's own form of this header. Each real release lays out the options differently.
#pragma once

#include <cstdint>

inline constexpr std::uint32_t TFLITE_XNNPACK_DELEGATE_FLAG_QS8 = 1;
inline constexpr std::uint32_t TFLITE_XNNPACK_DELEGATE_FLAG_QU8 = 2;
inline constexpr std::uint32_t TFLITE_XNNPACK_DELEGATE_FLAG_FORCE_FP16 = 4;

extern "C" {

struct TfLiteDelegate;
struct TfLiteXNNPackDelegateOptions {
  std::int32_t num_threads;
  std::uint32_t flags;
  bool from_default;
};

#pragma GCC visibility push(default)
TfLiteXNNPackDelegateOptions TfLiteXNNPackDelegateOptionsDefault();
TfLiteDelegate* TfLiteXNNPackDelegateCreate(const TfLiteXNNPackDelegateOptions* options);
void TfLiteXNNPackDelegateDelete(TfLiteDelegate* delegate);
#pragma GCC visibility pop

}  // extern "C"
