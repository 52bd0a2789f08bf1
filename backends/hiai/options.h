// The options of this backend alone; see nngauge/npu_options.hpp for the rest.
#pragma once

#include "nngauge/npu_options.hpp"

namespace hiai::option {

// In the order of HiAI_ExecuteDevice.
inline constexpr nng::Option execute_device{"execute_device", "npu", "npu|cpu|gpu",
                                            "Where CANN Kit runs the model"};
inline constexpr nng::Option fallback{"fallback", "off", "off|on",
                                      "Let the CPU run what the chosen device cannot"};
inline constexpr nng::Option dump{
    "dump", "off", "off|layers", "Have CANN Kit write each layer's output; --dump keeps the files"};
inline constexpr nng::Option max_output_mb{
    "max_output_mb", "64", "1|4|16|64|256|1024",
    "Memory for each output whose size is known only after a run"};

inline constexpr std::array all{execute_device, fallback, dump, max_output_mb};

}  // namespace hiai::option
