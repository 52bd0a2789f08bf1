#include "agent/agent.h"

#include <cstdlib>
#include <thread>

#include "agent/store.h"
#include "base/text.h"
#include "measure/executor.h"
#include "measure/journal.h"
#include "measure/protocol.h"

namespace nngauge::agent {
namespace fs = std::filesystem;
namespace {

// The host writes a model as ID/NAME.
void find_model(LoadSettings& settings, const fs::path& root) {
  const std::string id = *fs::path(settings.model).begin();
  settings.model = use_parcel(id, root).parent_path() / settings.model;
}

Plan plan_in(const Json& errand, const fs::path& root) {
  Plan plan = errand.at("plan");
  auto id = errand.at("inputs").begin();
  for (Workload& workload : plan.cases) {
    find_model(workload.settings, root);
    for (Tensor& input : workload.inputs)
      input.data = os::map_file(use_parcel(*id++, root) / "values");
  }
  return plan;
}

void add_plugins(const Json& ids, const fs::path& root) {
  std::vector<std::string> folders;
  for (const Json& id : ids) folders.push_back(use_parcel(id, root));
  if (!folders.empty()) setenv("NNGAUGE_PLUGIN_DIR", join(folders, ":").c_str(), 1);
}

Json carry_out(const Json& errand, const fs::path& root, Journal& journal, const Control& control) {
  const std::string kind = errand.at("kind");
  Executor& here = executor_of({});
  if (kind == "hello") return {{"parcels", tidy_store(root)}, {"machine", here.machine()}};
  if (kind == "round") {
    Plan plan = plan_in(errand, root);
    plan.isolation.site.journal = &journal;
    return here.play(plan, control);
  }
  if (kind == "deliver") return {};
  Isolation isolation = errand.at("isolation");
  isolation.site.journal = &journal;
  if (kind == "probe")
    return here.probe(errand.at("backend"), errand.at("self_test"), isolation, control);
  LoadSettings settings = errand.at("settings");
  find_model(settings, root);
  return here.describe(settings, isolation, control);
}

// An errand's name is VISIT-NUMBER, and a host has fetched its answers before it asks again.
void remove_earlier_answers(const fs::path& errand) {
  const std::string visit(split(errand.filename().string(), '-').front());
  for (const fs::path& file : fs::directory_iterator(errand.parent_path())) {
    if (file.extension() == answer_suffix && file.stem().string().starts_with(visit))
      fs::remove(file);
  }
}

// A "failure" is a model's or a runtime's, and the job goes on. What is thrown ends the job.
Json answer_to(const fs::path& file, const fs::path& root, Journal& journal) {
  const Json errand = read_cbor(file);
  remove_earlier_answers(file);
  if (errand.at("protocol") != protocol) {
    fail("its nngauge is of another version than the host's. Build and install it again.");
  }
  if (journal.is_hopeless()) fail("its nngauge keeps dying outside any model.");
  for (const Parcel parcel : errand.at("deliveries")) take_in(parcel, root);
  add_plugins(errand.at("plugins"), root);
  Json logs = Json::array();
  const Control control{
      .cancelled = [&] { return !fs::exists(file); },
      .log = [&](const auto& model,
                 const auto& text) { logs.push_back(Json::array({model, text})); }};
  try {
    Json value = carry_out(errand, root, journal, control);
    return {{"value", std::move(value)}, {"logs", logs}};
  } catch (const UserError& error) {
    return {{"failure", failure_of(error)}};
  }
}

}  // namespace

Agent::Agent(const fs::path& root) : root_(fs::absolute(root).lexically_normal()) {
  for (const char* folder : {inbox, "tmp"}) fs::create_directories(root_ / folder);
  setenv("TMPDIR", (root_ / "tmp").c_str(), 1);
  setenv("HOME", root_.c_str(), 1);
}

void Agent::answer(const std::string& name) const {
  const std::string file = root_ / inbox / name;
  const fs::path journal_folder = file + ".journal";
  Json answer;
  try {
    Journal journal(journal_folder);
    answer = answer_to(file, root_, journal);
  } catch (const std::exception& error) {
    answer = {{"fault", error.what()}};
  }
  std::error_code ignored;
  fs::remove_all(journal_folder, ignored);
  fs::remove(file + start_suffix, ignored);
  if (fs::remove(file, ignored)) write_cbor(file + answer_suffix, answer);
}

void Agent::serve() const {
  while (true) {
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    try {
      for (const fs::path& file : fs::directory_iterator(root_ / inbox)) {
        if (file.extension() == start_suffix) answer(file.stem());
      }
    } catch (const std::exception&) {
      continue;  // The disk is full. The host finds the errand gone and no answer, and says so.
    }
  }
}

}  // namespace nngauge::agent
