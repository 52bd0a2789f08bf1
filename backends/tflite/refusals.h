// Puts a cause and a cure to what the library refuses without either.
#pragma once

#include "engine.h"
#include "model.h"

namespace nng::tfl {

// Throws where these kernels or the plug-in interface cannot serve the model.
void require_runnable(const Model& model, Kernels kernels);

// For a model that the library refused: the error, with the custom operators that it may lack.
Error with_cause(const Error& error, const Model& model);

}  // namespace nng::tfl
