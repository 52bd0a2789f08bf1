// Gives a cause and a cure for models that the library refuses without saying why.
#pragma once

#include "engine.h"
#include "model.h"

namespace nng::tfl {

// Throws where these kernels or the plug-in interface cannot serve the model.
void require_runnable(const Model& model, Kernels kernels);

// Adds to the library's error the custom operators that it may lack.
Error with_cause(const Error& error, const Model& model);

}  // namespace nng::tfl
