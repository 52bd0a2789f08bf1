// The NPU, which MindSpore Lite reaches through its NNRT delegate.
#pragma once

#include <vector>

#include "../model_file.h"
#include "calls.h"
#include "nngauge/npu_options.hpp"

namespace mslite {

struct Npu {
  std::size_t id;
  std::string name;

  [[nodiscard]] bool is_known_to_delegate() const;
  [[nodiscard]] bool is_kirin() const;
};

// Gives the accelerators that NNRt lists, with those that can compile a graph first. There may be
// none.
std::vector<Npu> list_npus();

// Throws nng::Unavailable where none of them can take this kind of model.
Npu npu_for(const ModelFile& file);

// Describes the NPU to the runtime, with the request's options.
DeviceInfo npu_device_info(const Npu& npu, const nng::LoadRequest& request,
                           const nng::ModelCache& cache);

// Says whether the option band_mode applies. `npu` is null on the CPU.
void report_band_mode(const nng::Host& host, const nng::LoadRequest& request, const Npu* npu);

}  // namespace mslite
