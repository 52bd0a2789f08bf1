#include "measure/protocol.h"

namespace nngauge {

// CBOR keeps file names that are not UTF-8, which JSON text cannot.
std::vector<Bytes> encode(const Message& message) {
  std::vector<Bytes> parts{
      Bytes::own(Json::to_cbor(Json::array({message.body, infos_of(message.tensors)})))};
  for (const Tensor& tensor : message.tensors) parts.push_back(tensor.data);
  return parts;
}

Message decode(const std::vector<Bytes>& parts) {
  Json head = Json::from_cbor(parts.at(0).text());
  Message message;
  message.body = std::move(head.at(0));
  for (const Json& info : head.at(1)) {
    message.tensors.push_back({info.get<TensorInfo>(), parts.at(message.tensors.size() + 1)});
  }
  return message;
}

NNGAUGE_JSON_DEFINE(Artifact, kind, path);
NNGAUGE_JSON_DEFINE(Remarks, notes, effects, artifacts);
NNGAUGE_JSON_DEFINE(TurnLimits, length_ns, pause_ns, max_samples);
NNGAUGE_JSON_DEFINE(Turn, start_ns, end_ns, samples_ms);

}  // namespace nngauge
