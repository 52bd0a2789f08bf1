#include "signatures.h"

#include <algorithm>

namespace nng::tfl {
namespace {

std::string listed_keys(const Model& model) {
  std::string keys;
  for (const Signature& signature : model.signatures)
    keys.append(keys.empty() ? "'" : ", '").append(signature.key).append("'");
  return keys.empty() ? "none" : keys;
}

// Null where the first subgraph runs, and no signature names it.
const Signature* chosen(const Model& model, const std::string& key) {
  for (const Signature& signature : model.signatures) {
    if (key.empty() ? signature.subgraph == 0 : signature.key == key) return &signature;
  }
  if (key.empty()) return nullptr;
  throw Error("the model has no signature '" + key + "'; it has " + listed_keys(model) +
              (model.signatures.empty() ? ", so leave out --signature" : ", for --signature"));
}

// A tensor that is given twice has two names in the signature.
std::vector<std::string> names_of(const Model& model, std::span<const std::int32_t> tensors,
                                  Signature::Names stated) {
  std::vector<std::string> names;
  for (const std::int32_t tensor : tensors) {
    const auto found = std::find_if(stated.begin(), stated.end(), [&](const auto& entry) {
      return entry.first == tensor && !entry.second.empty();
    });
    names.push_back(found != stated.end() ? std::string(found->second)
                                          : tensor_info(model, tensor).name);
    if (found != stated.end()) stated.erase(found);
  }
  return names;
}

}  // namespace

void choose_signature(Model& model, const Choices& choices) {
  const Signature* const signature = chosen(model, choices.signature);
  model.main_index = signature != nullptr ? signature->subgraph : 0;
  for (const Signature& other : model.signatures)
    model.subgraphs[other.subgraph].idle = other.subgraph != model.main_index;
  const Signature named =
      signature != nullptr && choices.names != "tensors" ? *signature : Signature{};
  model.input_names = names_of(model, model.main().inputs, named.inputs);
  model.output_names = names_of(model, model.main().outputs, named.outputs);
}

std::string signatures_note(const Model& model, const Choices& choices) {
  if (model.signatures.size() < 2 || !choices.signature.empty()) return "";
  const Signature* const signature = chosen(model, "");
  return "the model has the signatures " + listed_keys(model) + "; " +
         (signature != nullptr ? "'" + std::string(signature->key) + "'" : "its first subgraph") +
         " is used, and --signature picks another";
}

}  // namespace nng::tfl
