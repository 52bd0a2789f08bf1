#include "remote/agent/store.h"

#include "base/json.h"
#include "base/sha256_file.h"
#include "measure/kept_files.h"
#include "os/files.h"

namespace nngauge::agent {
namespace fs = std::filesystem;

void take_in(const FileSet& file_set, const fs::path& root) {
  const fs::path target = place_below(root / store, file_set.id);
  if (fs::exists(target)) return;
  const os::TempDir draft;
  for (const SentFile& file : file_set.files) {
    const fs::path sent = place_below(root / inbox, file.sent_as);
    if (!file.sha256.empty() && sha256_of_file(sent) != file.sha256) {
      fail("{} arrived damaged. Check the cable, and that the device has room.", file.name);
    }
    fs::rename(sent, place_below(draft.path(), file.name));
  }
  std::error_code error;
  fs::rename(draft.path(), target, error);
  // Another host may have brought it meanwhile.
  if (!fs::exists(target)) fail("{}: {}.", target.string(), error.message());
}

fs::path use_file_set(const std::string& id, const fs::path& root) {
  fs::path folder = place_below(root / store, id);
  fs::last_write_time(folder, fs::file_time_type::clock::now());
  return folder;
}

fs::path use_job_folder(const std::string& job_id, const fs::path& root) {
  fs::path folder = place_below(root / jobs, job_id);
  fs::create_directory(folder);
  fs::last_write_time(folder, fs::file_time_type::clock::now());
  return folder;
}

std::vector<std::string> tidy_store(const fs::path& root) {
  os::prune_folder(root / store, std::uintmax_t{2} << 30);
  for (const char* folder : {inbox, jobs}) os::prune_folder(root / folder, 0);
  std::vector<std::string> ids;
  std::error_code ignored;
  for (const fs::path& file_set : fs::directory_iterator(root / store, ignored)) {
    const std::string id = file_set.filename();
    const std::size_t dash = id.find('-');
    if (dash == std::string::npos) {
      ids.push_back(id);
    } else if (!fs::exists(root / jobs / id.substr(0, dash))) {
      fs::remove_all(file_set, ignored);  // Its host was lost before it could do so.
    }
  }
  return ids;
}

NNGAUGE_JSON_DEFINE(SentFile, name, sha256, sent_as);
NNGAUGE_JSON_DEFINE(FileSet, id, files);

}  // namespace nngauge::agent
