// No call of LiteRT says which operators an accelerator took. So one more is registered, which
// takes none, and reads the plan that the others have left.
#pragma once

#include "../engine.h"

struct LiteRtEnvironmentT;

namespace nng::tfl {

// When a model is compiled in this environment, `use` gets the operators that the GPU runs.
void read_plan_into(GpuUse& use, LiteRtEnvironmentT* environment);

}  // namespace nng::tfl
