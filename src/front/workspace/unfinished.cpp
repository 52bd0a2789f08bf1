#include "front/workspace/unfinished.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>

#include "base/parse_json.h"
#include "front/workspace/folder.h"
#include "measure/protocol.h"
#include "os/files.h"
#include "os/folder.h"

namespace nngauge::workspace {
namespace fs = std::filesystem;
namespace {

fs::path all_unfinished() { return fs::path(results_folder) / ".unfinished"; }

}  // namespace

Unfinished::Unfinished(fs::path folder)
    : folder_(std::move(folder)), descriptor_(open(folder_.c_str(), O_RDONLY | O_CLOEXEC)) {}

// A file system that has no locks must not keep jobs from running.
bool Unfinished::lock() const {
  return flock(descriptor_.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

std::optional<Unfinished> Unfinished::create(const std::string& id, const Submission& submission) {
  if (!fs::create_directories(all_unfinished() / id)) return std::nullopt;
  Unfinished made(all_unfinished() / id);
  if (!made.lock()) return std::nullopt;
  write_cbor(made.folder_ / "request", {{"command", submission.arguments.command},
                                        {"values", submission.arguments.values},
                                        {"dump", submission.extras.dump},
                                        {"workbook", submission.extras.workbook}});
  return made;
}

std::vector<Unfinished> Unfinished::abandoned() {
  std::vector<Unfinished> all;
  if (!os::is_folder(all_unfinished()) || fs::is_symlink(all_unfinished())) return all;
  for (const fs::path& folder : os::list_folder(all_unfinished()).folders) {
    Unfinished found(folder);
    if (fs::is_symlink(folder) || !found.lock()) continue;
    if (fs::exists(folder / "request")) {
      all.push_back(std::move(found));
    } else {
      found.remove();
    }
  }
  return all;
}

Submission Unfinished::submission() const {
  const Json kept = read_cbor(folder_ / "request");
  try {
    Arguments arguments{kept.at("command"), kept.at("values")};
    // The queue chooses the dump's folder, whatever the file says.
    const bool dumps = arguments.values.erase("dump") > 0 || kept.value("dump", false);
    return {std::move(arguments), {dumps, kept.at("workbook")}};
  } catch (const Json::exception& error) {
    fail("{}: its request is damaged: {}. Run the job again.", folder_.string(), cause_of(error));
  }
}

void Unfinished::mark_begun() const { os::write_file(folder_ / "begun", ""); }

bool Unfinished::has_begun() const { return fs::exists(folder_ / "begun"); }

void Unfinished::remove() const {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

}  // namespace nngauge::workspace
