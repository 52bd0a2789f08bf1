// The first byte chooses the reader, and the rest is the file.
#include "backends/mnn/model.h"

#include "attempt.h"
#include "backends/mslite/model_file.h"
#include "backends/tflite/model.h"
#include "graph/onnx.h"

namespace nngauge {
namespace {

void read_tflite(const Bytes& file) {
  const auto* start = reinterpret_cast<const std::uint8_t*>(file.data());
  const nng::tfl::Model model = nng::tfl::read_model({start, file.size()});
  for (const std::int32_t input : model.main().inputs) tensor_info(model, input);
  for (const nng::tfl::Operator& op : model.main().operators) operator_name(model, op);
}

void read(std::uint8_t reader, const Bytes& file) {
  // A plug-in refuses a file with one of these two, where the core has a UserError.
  try {
    switch (reader) {
      case 'n': mnn_backend::read_model(file.data(), file.size(), "fuzz.mnn"); break;
      case 't': read_tflite(file); break;
      case 's': mslite::parse_ms(file.text()); break;
      case 'i': mslite::parse_mindir(file.text()); break;
      default: read_onnx_graph(file, "fuzz.onnx"); describe_onnx(file, "fuzz.onnx");
    }
  } catch (const nng::Error&) {
    return;
  } catch (const formats::Damage&) {
    if (reader != 's' && reader != 'i') throw;
  }
}

}  // namespace
}  // namespace nngauge

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  return nngauge::attempt(data + 1, size - 1,
                          [&](const auto& file) { nngauge::read(*data, file); });
}
