#include "os/denormals.h"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace nngauge::os {
namespace {

#ifdef __x86_64__
constexpr std::uint64_t flush_bits = 0x8040;  // MXCSR: FTZ and DAZ.
std::uint64_t read_control() { return _mm_getcsr(); }
void write_control(std::uint64_t bits) { _mm_setcsr(static_cast<unsigned>(bits)); }
#elif defined(__aarch64__)
constexpr std::uint64_t flush_bits = 1U << 24;  // FPCR: FZ.
std::uint64_t read_control() {
  std::uint64_t bits = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
  return bits;
}
void write_control(std::uint64_t bits) { __asm__ volatile("msr fpcr, %0" : : "r"(bits)); }
#else
#error "nngauge runs on x86-64 and AArch64"
#endif

}  // namespace

FlushDenormals::FlushDenormals() : saved_(read_control()) { write_control(saved_ | flush_bits); }
FlushDenormals::~FlushDenormals() { write_control(saved_); }

}  // namespace nngauge::os
