// The file looks like JSON, but node names are written into it unescaped. So it is read by the
// fixed text around each value:
//   {"cat" : "Node","pid" :1,"tid" :1,"dur" :5,"ts" :9,"ph" : "X","name" :"conv_kernel_time",
//    "args" : {"op_name" : "Conv","output_type_shape" : [{"float":[1,6,9,9]}],...}},
#include "profile.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <string_view>

#include "formats/mapped_file.h"

namespace nng::ort {
namespace {

// What follows `mark`; empty if there is none.
std::string_view after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return at == std::string_view::npos ? std::string_view() : text.substr(at + mark.size());
}

std::string_view between(std::string_view text, std::string_view open, std::string_view close) {
  const std::string_view rest = after(text, open);
  return rest.substr(0, rest.find(close));
}

std::int64_t leading_number(std::string_view text) {
  std::int64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::vector<TensorInfo> shapes_after(std::string_view arguments, std::string_view mark) {
  std::vector<TensorInfo> outputs;
  const std::string_view list = after(arguments, mark);
  if (!list.starts_with('{')) return outputs;
  const std::string_view all = list.substr(0, list.find("}]"));
  for (auto rest = after(all, ":["); !rest.empty(); rest = after(rest, ":[")) {
    TensorInfo& output = outputs.emplace_back();
    for (auto sizes = rest.substr(0, rest.find(']')); !sizes.empty(); sizes = after(sizes, ",")) {
      output.shape.push_back(leading_number(sizes));
    }
  }
  return outputs;
}

// ONNX has one type for all convolutions. A depthwise one has filters of one channel.
std::string type_with_remark(std::string_view type, const std::vector<TensorInfo>& inputs) {
  const std::size_t filter = type == "QLinearConv" ? 3 : 1;
  const bool depthwise = type.ends_with("Conv") && inputs.size() > filter &&
                         inputs[filter].shape.size() > 2 && inputs[filter].shape[1] == 1 &&
                         inputs[0].shape.size() > 2 && inputs[0].shape[1] > 1;
  return std::string(type) + (depthwise ? " (depthwise)" : "");
}

void report(const Host& host, const Execution& execution, int run, double kept) {
  std::vector<nng_tensor> outputs;
  outputs.reserve(execution.outputs.size());
  for (const TensorInfo& output : execution.outputs) outputs.push_back(output.view());
  host.operator_time(
      {.name = execution.name.c_str(),
       .type = execution.type.c_str(),
       .run = run,
       .start_ns = execution.start_us * 1000,
       .duration_ns = std::llround(static_cast<double>(execution.duration_us) * 1000 * kept),
       .output_count = outputs.size(),
       .outputs = outputs.data()});
}

// Of one operator, over all runs but the cold one.
struct Total {
  double measured_us = 0;
  double cost_us = 0;
  double least_us = 0;

  // The share that is the operator's own. The profiler counts whole microseconds, so the cost is
  // taken from the total: taken from each execution, it would leave many below zero.
  [[nodiscard]] double kept() const {
    if (measured_us <= least_us) return 1;
    return std::max(measured_us - cost_us, least_us) / measured_us;
  }
};

std::string cost_note(double us_per_operator) {
  const auto tenths = std::lround(us_per_operator * 10);
  return "the profiler's own cost, measured as " + std::to_string(tenths / 10) + "." +
         std::to_string(tenths % 10) + " µs an operator, is taken out of these times";
}

}  // namespace

void for_each_run(const std::string& path,
                  const std::function<void(const std::vector<Execution>&)>& use) {
  constexpr std::string_view event_start = "\n{\"cat\" : \"";
  constexpr std::string_view name_start = R"("name" :")";
  constexpr std::string_view kernel_name_end = R"(_kernel_time","args" : {)";
  const formats::MappedFile file(path.c_str());
  std::vector<Execution> pending;  // A run's own event follows those of its nodes.
  for (auto rest = after(file.bytes(), event_start); !rest.empty();
       rest = after(rest, event_start)) {
    const std::string_view event = rest.substr(0, rest.find(event_start));
    if (event.starts_with("Session") && between(event, name_start, "\"") == "model_run") {
      use(pending);
      pending.clear();
    }
    const std::string_view arguments = after(event, kernel_name_end);
    const std::string_view type = between(arguments, R"("op_name" : ")", "\"");
    // The nodes inside these have events of their own, and must not count twice.
    if (type.empty() || type == "If" || type == "Loop" || type == "Scan") continue;
    const auto inputs = shapes_after(arguments, R"("input_type_shape" : [)");
    pending.push_back({std::string(between(event, name_start, kernel_name_end)),
                       type_with_remark(type, inputs), leading_number(after(event, R"("ts" :)")),
                       leading_number(after(event, R"("dur" :)")), inputs.size(),
                       shapes_after(arguments, R"("output_type_shape" : [)")});
  }
}

int report_profile(const Host& host, const std::string& path, const ProfilerCost& cost) {
  std::map<std::string, Total> totals;
  double cost_us = 0;
  double executions = 0;
  int runs = 0;
  for_each_run(path, [&](const std::vector<Execution>& run) {
    if (runs++ == 0) return;
    for (const Execution& execution : run) {
      const auto tensors = static_cast<double>(execution.inputs + execution.outputs.size());
      const double own_cost_us = cost.fixed_us + cost.per_tensor_us * tensors;
      Total& total = totals[execution.name];
      total.measured_us += static_cast<double>(execution.duration_us);
      total.cost_us += own_cost_us;
      total.least_us += cost.least_us;
      cost_us += own_cost_us;
      ++executions;
    }
  });
  if (executions > 0) host.note(cost_note(cost_us / executions));
  runs = 0;
  for_each_run(path, [&](const std::vector<Execution>& run) {
    for (const Execution& execution : run)
      report(host, execution, runs, totals[execution.name].kept());
    ++runs;
  });
  return runs;
}

}  // namespace nng::ort
