// Says what this processor can do in fp16, using the same tests as XNNPACK.
#pragma once

#include <cstdint>

#ifdef __aarch64__
#include <sys/auxv.h>
#endif

namespace nng::tfl {

enum class Fp16Support : std::uint8_t { kNone, kByConversion, kNative };

inline Fp16Support fp16_support() {
#ifdef __aarch64__
  constexpr unsigned long kHalfVectors = 1UL << 10;  // HWCAP_ASIMDHP
  return (getauxval(AT_HWCAP) & kHalfVectors) != 0 ? Fp16Support::kNative : Fp16Support::kNone;
#elif defined(__x86_64__)
  return __builtin_cpu_supports("avx2") ? Fp16Support::kByConversion : Fp16Support::kNone;
#else
  return Fp16Support::kNone;
#endif
}

}  // namespace nng::tfl
