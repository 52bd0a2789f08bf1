// Finds plug-ins and asks them things. All of it runs a runtime's code in this process.
#pragma once

#include "backend/host.h"

namespace nngauge {

// From $NNGAUGE_PLUGIN_DIR if it is there, else from lib/nngauge beside the binary.
// Throws Unavailable.
const nng_plugin& load_plugin(const std::string& backend);

// A missing runtime is an answer, not an error.
RuntimeInfo probe_backend(const std::string& backend, Probing probing = Probing::plain);

// A choice that the plug-in does not ask for is a UserError.
ModelInfo describe_model(const std::string& backend, const std::string& path,
                         const std::map<std::string, std::string>& choices = {});

}  // namespace nngauge
