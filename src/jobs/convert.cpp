#include "jobs/convert.h"

#include <algorithm>

#include "convert/delivery.h"
#include "jobs/campaign.h"
#include "jobs/diverge.h"
#include "jobs/member.h"
#include "jobs/porter.h"
#include "tensor/arrange.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

using Wish = std::pair<Target, Precision>;

std::vector<Wish> wishes_of(const ConvertRequest& request) {
  std::vector<Wish> wishes;
  const auto add = [&](Target target, const auto& suits) {
    for (const Precision variant : request.variants) {
      const Wish wish(target, variant);
      if (suits(variant) && std::find(wishes.begin(), wishes.end(), wish) == wishes.end()) {
        wishes.push_back(wish);
      }
    }
  };
  for (const Target target : request.targets) add(target, [](Precision) { return true; });
  if (!request.all) return wishes;
  for (const Target target : usual_targets()) {
    add(target, [&](Precision variant) { return variant <= info_of(target).coarsest; });
  }
  add(Target::onnx, [](Precision variant) { return variant != Precision::fp32; });
  return wishes;
}

fs::path place_of(const ConvertRequest& request, Wish wish) {
  return fs::path(request.out) /
         ported_name(fs::path(request.model).stem(), wish.first, wish.second);
}

void deliver(Ported& ported, const ConvertRequest& request, const Control& control) {
  Conversion& conversion = ported.conversion;
  std::vector<std::string>& files = conversion.files;
  ported.model.path = place_of(request, {conversion.target, conversion.variant});
  if (files.empty()) return;
  try {
    deliver_files({files.begin(), files.end()}, request.out, request.overwrite);
    for (std::string& file : files) file = fs::path(request.out) / fs::path(file).filename();
    ported.model = open_model(files.front(), request.isolation, control);
  } catch (const UserError& error) {
    ported.model.failure = {error.what()};
    files.clear();
  }
}

std::vector<EndChange> changes(const std::vector<TensorInfo>& own,
                               const std::vector<TensorInfo>& source) {
  std::vector<EndChange> ends;
  for (const TensorPair pair : pair_tensors(own, source, {}, "tensor").pairs) {
    const TensorInfo& from = source[pair.reference];
    const TensorInfo& to = own[pair.own];
    const auto plan = plan_arrangement(from, to);
    ends.push_back({from.name, to.name, from.shape, to.shape, plan ? plan->steps : Notes{}});
  }
  return ends;
}

// On the sample that was worst.
void find_first_wrong(Conversion& conversion, Case& item, const ConvertRequest& request,
                      const Dataset& dataset, const Control& control) {
  DivergeRequest search{.reference = request.model,
                        .model = item.model,
                        .data = request.data,
                        .limits = request.limits,
                        .isolation = request.isolation};
  const auto& samples = item.accuracy->samples;
  for (std::size_t i = 0; samples && i < dataset.sample_count(); ++i) {
    if (dataset.sample_name(i) == samples->worst) search.sample = i;
  }
  if (item.device == "npu") {
    search.model = request.model;
    search.via = conversion.target;
  }
  try {
    conversion.first = diverge(search, control).divergence->first;
    if (!conversion.first) item.notes.emplace_back("no single layer is to blame for its error");
  } catch (const UserError& error) {
    item.notes.push_back(fmt::format("its first wrong layer is not known: {}", error.what()));
  } catch (const Cancelled&) {
    return;
  }
}

}  // namespace

Result convert_and_check(const ConvertRequest& request, const Control& control) {
  Porter porter(request.model, request.data, request.isolation, control);
  const std::vector<Wish> wishes = wishes_of(request);
  for (const Wish& wish : wishes) {
    if (wish.second == Precision::int8 && !porter.can_calibrate()) {
      fail("--variants int8 is calibrated on real inputs. Give --input a folder of samples.");
    }
  }
  for (const Wish& wish : wishes) check_delivery(place_of(request, wish), request.overwrite);

  constexpr double converting = 0.8;
  std::vector<Ported*> ports;
  std::vector<Entry> entries;
  for (const auto& [target, variant] : wishes) {
    control.progress(
        converting * static_cast<double>(ports.size()) / static_cast<double>(wishes.size()),
        fmt::format("converting to {} ({})", name_of(target), name_of(variant)));
    Ported& ported = *ports.emplace_back(&porter.port(target, variant));
    deliver(ported, request, control);
    entries.push_back({&ported.model, settings_for(ported.model)});
  }

  Result result;
  Run& run = result.run.emplace();
  run.method.reference = request.model;
  Runtimes runtimes(request.isolation, control);
  const Campaign campaign{.schedule = {.rounds = 1, .seed = request.data.seed},
                          .isolation = request.isolation,
                          .judging = {.limits = request.limits},
                          .reference = &porter.source()};
  const Control checking = control.part(converting, 1 - converting);
  conduct(campaign, entries, porter.feeds(), runtimes, checking.part(0, 0.5), run);

  const std::vector<TensorInfo> inputs = infos_of(porter.feeds().of(porter.source(), {}).tensors);
  for (std::size_t i = 0; i < ports.size(); ++i) {
    Conversion& conversion = ports[i]->conversion;
    Case& item = run.cases[i];
    if (conversion.files.empty()) {
      give_up(item, *ports[i]->model.failure);
    } else if (item.status == Status::unavailable) {
      item.notes.emplace_back("warning: it is written, but NOT checked, since it cannot run here");
    }
    if (!item.accuracy) continue;
    std::vector<TensorInfo> outputs = porter.source().info.outputs;
    for (TensorInfo& output : outputs) {
      for (const OutputAccuracy& checked : item.accuracy->outputs) {
        if (checked.reference == output.name) output.shape = checked.shape;
      }
    }
    conversion.inputs = changes(item.inputs, inputs);
    conversion.outputs = changes(item.outputs, outputs);
    if (item.status == Status::inaccurate) {
      find_first_wrong(conversion, item, request, porter.feeds().dataset(),
                       checking.part(0.5, 0.5));
    }
  }
  result.porting.emplace();
  for (Ported* ported : ports) result.porting->conversions.push_back(std::move(ported->conversion));
  return result;
}

}  // namespace nngauge
