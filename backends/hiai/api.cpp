#include "api.h"

namespace hiai {

const Cann& cann() {
  static const Cann functions;
  return functions;
}

const Core& core() {
  cann();  // NNRt has no device of its own: CANN Kit must be there before devices are listed.
  static const Core functions;
  return functions;
}

const Builder& builder() {
  static const Builder functions;
  return functions;
}

void require_core() {
  core().library.require();
  core().destroy_compilation.require();
  core().destroy_executor.require();
  core().destroy_desc.require();
  core().destroy_tensor.require();
}

}  // namespace hiai
