#include "codes.h"

namespace mslite {
namespace {

enum Format : std::uint8_t { nchw = 0, nhwc = 1, nhwc4 = 2, nc4 = 12, nc4hw4 = 13, nc8hw8 = 19 };

const char* meaning(std::int32_t status) {
  switch (status) {
    case -2: return "something that it needs is missing";
    case -3:
    case -600: return "a parameter is invalid";
    case -6: return "there is not enough memory";
    case -7: return "this is not supported";
    case -8: return "its threads failed";
    case -10:
    case -200: return "the model file is invalid";
    case -101: return "an input does not fit the model";
    case -300: return "an operator is not supported";
    case -303: return "an operator failed";
    case -500:
    case -501: return "the shapes do not fit the model";
    default: return "a general error";
  }
}

}  // namespace

nng_dtype dtype_of(std::int32_t code) {
  switch (code) {
    case 30: return NNG_BOOL;
    case 32: return NNG_INT8;
    case 33: return NNG_INT16;
    case 34: return NNG_INT32;
    case 35: return NNG_INT64;
    case 37: return NNG_UINT8;
    case 38: return NNG_UINT16;
    case 39: return NNG_UINT32;
    case 40: return NNG_UINT64;
    case 41:  // A float of no stated width, which older converters wrote.
    case 43: return NNG_FLOAT32;
    case 42: return NNG_FLOAT16;
    case 44: return NNG_FLOAT64;
    default: return NNG_UNSUPPORTED;
  }
}

nng_layout layout_of(std::int64_t format, std::size_t rank) {
  if (rank == 4 && format == nchw) return NNG_NCHW;
  if (rank == 4 && format == nhwc) return NNG_NHWC;
  return NNG_LAYOUT_UNKNOWN;
}

bool is_packed(std::int64_t format) {
  return format == nhwc4 || format == nc4 || format == nc4hw4 || format == nc8hw8;
}

std::string status_text(std::int32_t status) {
  return std::string(meaning(status)) + " (status " + std::to_string(status) + ")";
}

}  // namespace mslite
