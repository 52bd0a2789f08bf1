#include "measure/protocol.h"

namespace nngauge {

// CBOR keeps file names that are not UTF-8, which JSON text cannot.
std::vector<Bytes> encode(const Packet& message) {
  std::vector<Bytes> parts{
      Bytes::own(Json::to_cbor(Json::array({message.body, infos_of(message.tensors)})))};
  for (const Tensor& tensor : message.tensors) parts.push_back(tensor.data);
  return parts;
}

Packet decode(const std::vector<Bytes>& parts) {
  Json head = Json::from_cbor(parts.at(0).text());
  Packet message;
  message.body = std::move(head.at(0));
  for (const Json& info : head.at(1)) {
    message.tensors.push_back({info.get<TensorInfo>(), parts.at(message.tensors.size() + 1)});
  }
  return message;
}

Json read_cbor(const std::filesystem::path& file) {
  Json json = Json::from_cbor(os::map_file(file).text(), true, false);
  if (json.is_discarded()) fail("{}: it is cut short or damaged.", file.filename().string());
  return json;
}

void write_cbor(const std::filesystem::path& file, const Json& json) {
  os::write_file(file, Bytes::own(Json::to_cbor(json)).text());
}

// NOLINTBEGIN(misc-use-internal-linkage): argument-dependent lookup must find them.
void to_json(Json& json, const Bytes& bytes) {
  json = Json::binary(std::vector<std::uint8_t>(bytes.text().begin(), bytes.text().end()));
}
void from_json(const Json& json, Bytes& bytes) { bytes = Bytes::own(json.get_binary()); }

NNGAUGE_JSON_DEFINE(Tensor, info, data);
NNGAUGE_JSON_DEFINE(InnerTensor, operator_name, operator_type, tensor);
NNGAUGE_JSON_DEFINE(KeptFile, kind, name, content);
NNGAUGE_JSON_DEFINE(FedCase, settings, inputs, observe, unloads, samples);
NNGAUGE_JSON_DEFINE(Pace, turn_ns, turn_samples, enough_samples, medians_only, settle_ns, long_ns);
NNGAUGE_JSON_DEFINE(Schedule, rounds, warm_s, pause_ms, seed, pace, keeps_outputs, least_rounds);
NNGAUGE_JSON_DEFINE(StageTimes, load_model_ms, init_tensors_ms, run_model_ms, get_result_ms,
                    unload_ms);
NNGAUGE_JSON_DEFINE(Closing, stages, peak_rss_mb, kept_spinning, remarks, files, operators,
                    inner_tensors, unload_warning, left_bytes, gpu_lag);
NNGAUGE_JSON_DEFINE(Round, closing, turns);
NNGAUGE_JSON_DEFINE(Suggestion, key, value, weights);
NNGAUGE_JSON_DEFINE(Advice, recipe, suggestions);
// NOLINTEND(misc-use-internal-linkage)
NNGAUGE_JSON_DEFINE(Conditions, in_process, timeout_s, cores, cool_to_c, npu_timeout_s);
NNGAUGE_JSON_DEFINE(Plan, cases, schedule, conditions);
NNGAUGE_JSON_DEFINE(OperatorEvent, name, type, device, run, start_ns, duration_ns, output_shapes);
NNGAUGE_JSON_DEFINE(Measurement, rounds, first_outputs, last_outputs, failure);
NNGAUGE_JSON_DEFINE(Artifact, kind, path);
NNGAUGE_JSON_DEFINE(Remarks, notes, effects, artifacts, advice);
NNGAUGE_JSON_DEFINE(TurnLimits, length_ns, pause_ns, max_samples, settle_ns, long_ns);
NNGAUGE_JSON_DEFINE(Turn, start_ns, end_ns, samples_ms, reading);

}  // namespace nngauge
