#include "convert/blame.h"

#include <algorithm>

#include "base/json.h"
#include "convert/toolbox.h"
#include "os/files.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

void add_new(std::vector<std::string>& list, const std::string& text) {
  if (std::find(list.begin(), list.end(), text) == list.end()) list.push_back(text);
}

// The files go beside the log of the conversion that failed.
void keep_reproducers(Refusal& refusal, const Order& order, const fs::path& folder) {
  const fs::path entry = cache_entry(order);
  fs::create_directories(entry);
  const auto keep = [&](std::string& name) {
    os::copy_file(folder / name, entry / name);
    name = entry / name;
  };
  for (FailingPart& part : refusal.parts) {
    keep(part.reproducer);
    if (part.inputs) keep(*part.inputs);
  }
}

void sum_up(Refusal& refusal) {
  for (const FailingPart& part : refusal.parts) {
    for (const BlamedNode& node : part.nodes) {
      add_new(refusal.nodes, node.name);
      add_new(refusal.op_types, node.op_type);
    }
    for (const std::string& name : part.alike) add_new(refusal.nodes, name);
  }
  if (refusal.parts.empty()) return;
  refusal.reproducer = refusal.parts.front().reproducer;
  refusal.real_weights = refusal.parts.front().real_weights;
}

}  // namespace

Blame blame_nodes(const Order& order, PortStage stage, const std::vector<std::string>& suspects,
                  const PartCheck& check, double limit_s, const Control& control) {
  const os::TempDir scratch;
  Json job = prepare_job(order, "blame", scratch.path());
  job["stage"] = stage;
  job["suspects"] = suspects;

  // The script says what it has so far before each run, so that nothing is lost at the time limit.
  Json found = Json::object();
  const auto answer = [&](const Json& question) -> Json {
    if (question.contains("port")) {
      const PartOutcome outcome =
          check({question.at("source"), question.at("port"), question.at("inputs")});
      return {{"ran", outcome.ran}, {"error", outcome.error}, {"rel_l2", outcome.rel_l2}};
    }
    found = question.at("found");
    control.progress(question.at("done"), fmt::format("{}: {}", name_of(order.target),
                                                      question.at("doing").get<std::string>()));
    return Json::object();
  };
  const Json report = run_script(job, scratch.path(), limit_s, control, answer);
  const bool out_of_time = report.contains("out_of_time");
  if (report.contains("error") && !out_of_time) fail("{}", report["error"].get<std::string>());
  if (!out_of_time) found = report;

  Blame blame{found.get<Refusal>()};
  read_member(found, "cures", blame.cures);
  // One that cures a part may not fit the whole, where sizes are open.
  std::erase_if(blame.cures, [&](const Cure& cure) {
    return std::count(order.cures.begin(), order.cures.end(), cure) > 0;
  });
  blame.refusal.stage = stage;
  if (out_of_time) blame.refusal.end = BlameEnd::out_of_time;
  keep_reproducers(blame.refusal, order, scratch.path());
  sum_up(blame.refusal);
  return blame;
}

}  // namespace nngauge
