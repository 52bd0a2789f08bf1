#include "front/app/app.h"

#include <unistd.h>

#include <cstdlib>
#include <mutex>

#include "base/codes.h"
#include "base/parse_json.h"
#include "front/workspace/folder.h"
#include "front/workspace/workspace.h"
#include "os/files.h"
#include "remote/agent/agent.h"

namespace nngauge::app {
namespace fs = std::filesystem;
namespace {

// Each lasts as long as the process, which the system ends with no notice.
struct State {
  std::mutex mutex;
  std::optional<workspace::Workspace> workspace;
  std::optional<os::JobThread> agent;
};

State& state() {
  static auto* const only = new State;
  return *only;
}

// Jobs read nothing outside the app's files. A copy is replaced once the app has another.
void unpack_bundled(const fs::path& bundled) {
  std::error_code none;
  for (const fs::path& file : fs::recursive_directory_iterator(bundled, none)) {
    const fs::path copy = file.lexically_relative(bundled);
    if (fs::is_directory(file)) {
      fs::create_directories(copy);
    } else if (const Bytes content = os::map_file(file);
               !fs::exists(copy) || os::map_file(copy).text() != content.text()) {
      os::write_file(copy, content.text());
    }
  }
}

void start(const Json& message) {
  const std::scoped_lock lock(state().mutex);
  // The process can outlive its window.
  if (state().workspace || state().agent) return;
  const fs::path files = message.at("files").get<std::string>();
  const std::string resources = message.at("resources");
  fs::current_path(files);
  setenv("NNGAUGE_PLUGIN_DIR",
         fmt::format("{}:{}", os::own_binary().parent_path().string(), resources).c_str(), 1);
  if (message.at("role") == "agent") {
    state().agent.emplace([agent = agent::Agent(files / ".agent")] { agent.serve(); });
    return;
  }
  setenv("HOME", files.c_str(), 1);
  setenv("TMPDIR", message.at("temporary").get<std::string>().c_str(), 1);
  unpack_bundled(fs::path(resources) / "bundled");
  state().workspace.emplace(true);
}

workspace::Workspace& started() {
  const std::scoped_lock lock(state().mutex);
  if (!state().workspace) fail(Code::app_not_started);
  return *state().workspace;
}

// The picker gives an open file, and no path that could be opened here.
std::string take_file(const Json& message) {
  const std::string name = message.at("name");
  workspace::Upload upload(name,
                           message.at("references") ? "reference_data" : workspace::uploads_folder);
  std::string piece(std::size_t{1} << 20, '\0');
  while (const ssize_t size = read(message.at("fd").get<int>(), piece.data(), piece.size())) {
    if (size < 0 || !upload.append({piece.data(), static_cast<std::size_t>(size)})) {
      fail(Code::cannot_copy, {{"name", name}, {"reason", os::last_error()}});
    }
  }
  return upload.finish();
}

Json carry_out(const Json& message) {
  const std::string method = message.at("method");
  if (method == "start") {
    start(message);
    return {};
  }
  workspace::Workspace& workspace = started();
  if (method == "settings") return {{"folder", fs::current_path().string()}};
  if (method == "take") return take_file(message);
  if (method != "export") return workspace.call(message);
  const workspace::Download file = workspace.download(message.at("id"), message.at("format"));
  const fs::path path = fs::temp_directory_path() / "export";
  os::write_file(path, file.content.text());
  return {{"name", file.name}, {"path", path.string()}};
}

}  // namespace

std::string answer(const std::string& message) {
  try {
    return json_text({{"value", carry_out(parse_json(message))}});
  } catch (const UserError& error) {
    return json_text(workspace::refusal(error.message()));
  } catch (const std::exception& error) {
    return json_text(workspace::refusal(error.what()));
  }
}

}  // namespace nngauge::app
