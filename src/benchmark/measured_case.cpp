#include "benchmark/measured_case.h"

#include "base/codes.h"

namespace nngauge {

// The runtime, three copies of the file, and 30 times the inputs for the layers.
double needed_mb(const Model& model, const Feed& feed) {
  double bytes = 3 * static_cast<double>(model.size_bytes);
  for (const Tensor& input : feed.tensors) bytes += 30 * static_cast<double>(input.data.size());
  return 100 + bytes / (1 << 20);
}

FedCase for_timing(const Case& one, const Feed& feed) {
  FedCase fed{one.settings, feed.tensors};
  fed.settings.options.erase(layer_dump_option);
  return fed;
}

bool attempt(CaseResult& result, const std::function<void()>& step) {
  if (result.error) return false;
  try {
    step();
    return true;
  } catch (const UserError& error) {
    give_up(result, failure_of(error));
  } catch (const Cancelled&) {
    give_up(result, {Code::case_interrupted});
  }
  return false;
}

}  // namespace nngauge
