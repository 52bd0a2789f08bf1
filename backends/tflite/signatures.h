// A signature names one subgraph, and the inputs and outputs by which an app calls it.
#pragma once

#include "model.h"

namespace nng::tfl {

// Sets the main subgraph, the names of its ends, and which subgraphs are idle.
void choose_signature(Model& model, const Choices& choices);

// Of a model with several signatures: which one is used, and how to choose another. Else empty.
std::string signatures_note(const Model& model, const Choices& choices);

}  // namespace nng::tfl
