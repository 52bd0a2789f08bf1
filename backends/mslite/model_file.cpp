#include "model_file.h"

#include "formats/damage.h"
#include "formats/mapped_file.h"

namespace mslite {
namespace {

// A .mindir file opens with its version as text, in field 1; in ONNX that field is a number.
bool opens_like_mindir(std::string_view bytes) {
  return bytes.size() > 2 && bytes[0] == '\x0a' && bytes[2] >= '0' && bytes[2] <= '9';
}

}  // namespace

ModelFile read_model_file(const std::string& path) {
  // Reading the weights here would add to the load time, so the file is only mapped.
  const formats::MappedFile file(path.c_str());
  const std::string_view bytes = file.bytes();
  if (bytes.empty()) throw nng::Error("the file is empty; copy or convert the model again");
  const bool is_ms = bytes.size() >= 8 && bytes.substr(4, 4) == "MSL2";
  try {
    if (is_ms) return parse_ms(bytes);
    if (opens_like_mindir(bytes)) return parse_mindir(bytes);
  } catch (const formats::Damage&) {
    throw nng::Error(std::string("the file is truncated or damaged; copy or ") +
                     (is_ms ? "convert" : "export") + " the model again");
  }
  if (const std::string writer = ms_writer(bytes); !writer.empty()) {
    throw nng::Error("the model is too old: " + writer +
                     " wrote it in a schema that the runtime no longer reads. Convert it again "
                     "from its source with a current converter");
  }
  throw nng::Error(
      "this is not a MindSpore model: it is neither MindIR nor a .ms file (MSL2 at bytes 4 to 7). "
      "Check the file's extension, or convert the model again");
}

}  // namespace mslite
