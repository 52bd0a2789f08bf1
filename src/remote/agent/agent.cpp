#include "remote/agent/agent.h"

#include <cstdlib>
#include <thread>

#include "base/sha256_file.h"
#include "base/text.h"
#include "measure/executor.h"
#include "measure/journal.h"
#include "measure/protocol.h"
#include "remote/agent/store.h"
#include "remote/tensor_stream.h"

namespace nngauge::agent {
namespace fs = std::filesystem;
namespace {

// The host writes a model as ID/NAME.
void find_model(LoadSettings& settings, const fs::path& root) {
  const std::string id = *fs::path(settings.model).begin();
  settings.model = use_file_set(id, root).parent_path() / settings.model;
}

Plan plan_in(const Json& request, const fs::path& root) {
  Plan plan = request.at("plan");
  auto id = request.at("inputs").begin();
  for (FedCase& fed : plan.cases) {
    find_model(fed.settings, root);
    for (Tensor& input : fed.inputs)
      input.data = os::map_file(use_file_set(*id++, root) / "values");
  }
  return plan;
}

void add_plugins(const Json& ids, const fs::path& root) {
  std::vector<std::string> folders;
  for (const Json& id : ids) folders.push_back(use_file_set(id, root));
  if (!folders.empty()) setenv("NNGAUGE_PLUGIN_DIR", join(folders, ":").c_str(), 1);
}

// The file of outputs is named as an answer, so that it is cleared away as one.
Json run_sequence(SequencePlan plan, const Json& request, const fs::path& request_file,
                  const fs::path& root, const Control& control) {
  const fs::path outputs = request_file.string() + "-outputs" + answer_suffix;
  remote::TensorReader reader(use_file_set(request.at("inputs"), root) / "values",
                              request.at("contents"));
  remote::TensorWriter writer(outputs);
  plan.count = request.at("contents").size();
  request.at("stream").get_to(plan.stream);
  plan.inputs = [&](std::size_t) { return reader.read(); };
  std::optional<Failure> failure;
  try {
    for (const auto sequence = local_sequence(std::move(plan), control); !reader.done();) {
      control.go_on();
      writer.write(sequence->next());
    }
  } catch (const UserError& error) {
    failure = failure_of(error);
  }
  return {{"outputs", outputs.filename().string()},
          {"bytes", writer.bytes()},
          {"sha256", sha256_of_file(outputs)},
          {"contents", writer.contents()},
          {"failure", failure}};
}

Json carry_out(const Json& request, const fs::path& file, const fs::path& root, Journal& journal,
               const Control& control) {
  const std::string kind = request.at("kind");
  Executor& here = executor_of({});
  if (kind == "hello") return {{"file_sets", tidy_store(root)}, {"machine", here.machine()}};
  if (kind == "round") {
    Plan plan = plan_in(request, root);
    plan.conditions.site.journal = &journal;
    return here.play(plan, control);
  }
  if (kind == "deliver") return {};
  Conditions conditions = request.at("conditions");
  conditions.site.journal = &journal;
  if (kind == "probe")
    return here.probe(request.at("backend"), request.at("probing"), conditions, control);
  LoadSettings settings = request.at("settings");
  find_model(settings, root);
  if (kind == "describe") return here.describe(settings, conditions, control);
  return run_sequence({.settings = settings, .conditions = conditions}, request, file, root,
                      control);
}

// A host has fetched its answers before it asks again.
void remove_earlier_answers(const fs::path& request, const std::string& job_id) {
  for (const fs::path& file : fs::directory_iterator(request.parent_path())) {
    if (file.extension() == answer_suffix && file.stem().string().starts_with(job_id))
      fs::remove(file);
  }
}

// A "failure" is a model's or a runtime's, and the job goes on. What is thrown ends the job.
Json answer_to(const fs::path& file, const fs::path& root, Journal& journal) {
  const Json request = read_cbor(file);
  // A request's name is JOB-NUMBER.
  const std::string job_id(split(file.filename().string(), '-').front());
  remove_earlier_answers(file, job_id);
  if (request.at("protocol") != protocol) {
    fail("its nngauge is of another version than the host's. Build and install it again.");
  }
  // What runtimes write holds the model too, so it goes where the host removes it.
  const fs::path own = use_job_folder(job_id, root);
  setenv("TMPDIR", own.c_str(), 1);
  setenv("HOME", (request.at("keep").get<bool>() ? root : own).c_str(), 1);
  if (journal.is_hopeless()) fail("its nngauge keeps dying outside any model.");
  for (const FileSet file_set : request.at("deliveries")) take_in(file_set, root);
  add_plugins(request.at("plugins"), root);
  Json logs = Json::array();
  const Control control{
      .cancelled = [&] { return !fs::exists(file); },
      .log = [&](const auto& model,
                 const auto& text) { logs.push_back(Json::array({model, text})); }};
  try {
    Json value = carry_out(request, file, root, journal, control);
    return {{"value", std::move(value)}, {"logs", logs}};
  } catch (const UserError& error) {
    return {{"failure", failure_of(error)}};
  }
}

}  // namespace

Agent::Agent(const fs::path& root) : root_(fs::absolute(root).lexically_normal()) {
  fs::create_directories(root_ / inbox);
  fs::permissions(root_, fs::perms::owner_all);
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
      continue;  // The disk is full. The host finds the request gone and no answer, and says so.
    }
  }
}

}  // namespace nngauge::agent
