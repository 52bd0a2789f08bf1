#include "front/workspace/folder.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <atomic>

#include "backend/formats.h"
#include "base/codes.h"
#include "base/json.h"
#include "base/text.h"
#include "inputs/folder.h"
#include "os/clock.h"
#include "os/files.h"
#include "service/project/file.h"
#include "service/project/project.h"

namespace nngauge::workspace {
namespace fs = std::filesystem;
namespace {

// Of each kind. A page cannot usefully offer more, and the folder may be somebody's home.
constexpr std::size_t max_listed = 2000;
constexpr std::size_t max_folders_read = 5000;

constexpr std::string_view draft_mark = ".nngauge-";

bool is_inside(const fs::path& path) {
  std::error_code error;
  const fs::path relative =
      fs::weakly_canonical(fs::current_path() / path, error).lexically_relative(fs::current_path());
  return !error && !relative.empty() && *relative.begin() != "..";
}

void require_inside(const fs::path& path) {
  if (is_inside(path)) return;
  fail(Code::outside_folder, {{"path", path.string()}});
}

void require_all_inside(const fs::path& path) {
  // The page gets names as JSON, in which other bytes have become U+FFFD.
  if (path.string().find("\xEF\xBF\xBD") != std::string::npos && !fs::exists(path))
    fail("{}: this name is not UTF-8, so the page cannot use it. Rename it.", path.string());
  require_inside(path);
  if (!os::is_folder(path)) return;
  for (const auto& entry :
       fs::recursive_directory_iterator(path, fs::directory_options::skip_permission_denied)) {
    if (entry.is_symlink()) require_inside(entry.path());
  }
}

void add(Json& files, const char* kind, const fs::path& path, Json entry) {
  if (!is_inside(path)) return;
  if (files[kind].size() < max_listed) return files[kind].push_back(std::move(entry));
  files["cut"] = true;
}

void add_files(Json& files, const TensorFolder& listing) {
  std::error_code error;
  for (const fs::path& file : listing.files) {
    if (!is_weights_file(file)) add(files, "tensors", file, file.lexically_normal().string());
  }
  for (const fs::path& file : listing.other_files) {
    if (is_project_file(file)) add(files, "projects", file, file.lexically_normal().string());
    const auto size = fs::file_size(file, error);
    if (const auto format = format_of(file); format && !error) {
      add(files, "models", file,
          {{"path", file.lexically_normal().string()},
           {"backend", format->backend},
           {"size_bytes", size}});
    }
  }
}

}  // namespace

Request read_page_request(const Arguments& arguments) {
  Request request = read_request(arguments);
  if (!request.destinations.empty()) fail("the page cannot choose where files are written.");
  // A runtime's crash would take the server with it.
  if (request.where.in_process) fail("--in-process is for the command line.");
  if (!request.where.on.empty()) fail("--on is for the command line.");
  return request;
}

void confine(const Request& request) {
  for (const std::string& path : paths_read(request)) require_all_inside(path);
  for (const std::string& path : request.destinations) require_inside(path);
  for (BackendOption option : backend_options(request)) {
    std::replace(option.value.begin(), option.value.end(), ';', '=');
    for (const std::string_view piece : split(option.value, '=')) require_inside(piece);
  }
}

Request with_confined_project(const Request& request) {
  Request whole = with_page_project(request, require_inside);
  for (const Request& part : whole.parts) confine(part);
  return whole;
}

void confine_companion(const std::string& model, const std::string& companion) {
  // Any other is a port in the cache, since the page can name none outside.
  if (is_inside(model)) require_inside(companion);
}

void remove_abandoned_uploads(const std::string& folder) {
  if (!is_inside(folder)) return;
  std::error_code ignored;
  for (const fs::path& file : fs::directory_iterator(folder, ignored)) {
    if (!file.filename().string().starts_with(draft_mark)) continue;
    const os::Descriptor draft(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (flock(draft.get(), LOCK_EX | LOCK_NB) == 0) fs::remove(file, ignored);
  }
}

Json list_files() {
  Json files{{"models", Json::array()},
             {"tensors", Json::array()},
             {"folders", Json::array()},
             {"projects", Json::array()},
             {"cut", false}};
  Paths open{"."};
  for (std::size_t i = 0; i < open.size() && i < max_folders_read; ++i) {
    TensorFolder listing;
    try {
      listing = list_tensors(open[i]);
    } catch (const UserError&) {
      continue;
    }
    const fs::path folder = open[i].lexically_normal();
    if (i > 0 && !listing.files.empty()) add(files, "folders", folder, folder.string());
    if (*folder.begin() != results_folder) add_files(files, listing);
    for (const fs::path& inner : listing.folders) {
      if (!fs::is_symlink(inner)) open.push_back(inner);
    }
  }
  if (open.size() > max_folders_read) files["cut"] = true;
  return files;
}

Upload::Upload(const std::string& name, const std::string& folder)
    : target_(fs::path(folder) / name) {
  constexpr std::size_t max_name_bytes = 200;
  if (name.empty() || name.size() > max_name_bytes || name[0] == '.' ||
      name.find_first_of(std::string_view("/\\\0", 3)) != std::string::npos) {
    fail(Code::bad_file_name, {{"name", name}});
  }
  require_inside(folder);
  std::error_code ignored;
  fs::create_directory(folder, ignored);
  os::check_writable(target_);
  static std::atomic<unsigned> serial;
  if (folder == uploads_folder) remove_abandoned_uploads(folder);
  draft_ = fs::path(folder) / fmt::format("{}{}-{}", draft_mark, os::now_ns(), serial++);
  file_ = os::Descriptor(open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  flock(file_.get(), LOCK_EX);
}

Upload::~Upload() {
  std::error_code ignored;
  fs::remove(draft_, ignored);
}

bool Upload::append(std::string_view piece) {
  whole_ = whole_ && file_.write_all(std::as_bytes(std::span(piece.data(), piece.size())));
  return whole_;
}

std::string Upload::finish() {
  if (!file_ || !whole_) fail(Code::disk_full, {{"path", target_.string()}});
  if (!fs::exists(fs::symlink_status(target_))) {
    fs::rename(draft_, target_);
  } else if (!is_inside(target_) || os::map_file(target_).text() != os::map_file(draft_).text()) {
    fail(Code::file_is_there, {{"path", target_.string()}});
  }
  return target_;
}

}  // namespace nngauge::workspace
