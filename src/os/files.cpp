#include "os/files.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <map>

#include "base/codes.h"
#include "base/error.h"
#include "base/text.h"
#include "os/descriptor.h"

namespace nngauge::os {
namespace fs = std::filesystem;
namespace {

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(fs::status(path, ignored));
}

[[noreturn]] void cannot_write(const fs::path& path, const std::string& reason) {
  fail("{}: cannot write it: {}. Choose another place.", path.string(), reason);
}

void write_whole(const fs::path& path, const std::function<bool(const Descriptor&)>& fill) {
  if (is_stream(path)) {
    const Descriptor stream(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!stream || !fill(stream)) cannot_write(path, last_error());
    return;
  }
  // Renaming onto a link would replace the link, not its file.
  std::error_code ignored;
  const fs::path target = fs::is_symlink(path, ignored) ? fs::weakly_canonical(path) : path;
  static std::atomic<unsigned> serial;
  const fs::path draft = folder_of(target) / fmt::format(".nngauge-{}-{}", getpid(), serial++);
  struct stat before{};
  const bool replaces = stat(target.c_str(), &before) == 0;
  const Descriptor file(
      open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666));
  if (!file) cannot_write(path, last_error());
  if (replaces) {
    // What the old file allowed its group must not go to another group.
    const bool same_group = fchown(file.get(), before.st_uid, before.st_gid) == 0 ||
                            fchown(file.get(), static_cast<uid_t>(-1), before.st_gid) == 0;
    fchmod(file.get(), before.st_mode & (same_group ? 0777U : 0707U));
  }
  if (!fill(file) || fsync(file.get()) != 0 || rename(draft.c_str(), target.c_str()) != 0) {
    const std::string reason = last_error();
    unlink(draft.c_str());
    cannot_write(path, reason);
  }
}

}  // namespace

Bytes map_file(const fs::path& path) {
  // O_NONBLOCK, or opening a pipe would wait for a writer.
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file || fstat(file.get(), &status) != 0) {
    fail(Code::cannot_read, {{"path", path.string()}, {"reason", last_error()}});
  }
  if (!S_ISREG(status.st_mode)) fail("{}: this is not a regular file. Name a file.", path.string());
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size == 0) return {};
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
  if (start == MAP_FAILED) fail("{}: cannot map it: {}.", path.string(), last_error());
  return {std::shared_ptr<void>(start, [size](void* mapped) { munmap(mapped, size); }),
          {static_cast<const std::byte*>(start), size}};
}

void write_file(const fs::path& path, std::string_view content) {
  write_whole(path, [&](const Descriptor& file) {
    return file.write_all(std::as_bytes(std::span(content.data(), content.size())));
  });
}

void copy_file(const fs::path& from, const fs::path& path) {
  std::ifstream source(from, std::ios::binary);
  if (!source) fail(Code::cannot_read, {{"path", from.string()}, {"reason", last_error()}});
  write_whole(path, [&](const Descriptor& file) {
    std::vector<char> piece(std::size_t{1} << 20);
    while (source.read(piece.data(), std::ssize(piece)).gcount() > 0) {
      const auto size = static_cast<std::size_t>(source.gcount());
      if (!file.write_all(std::as_bytes(std::span(piece).first(size)))) return false;
    }
    return source.eof();
  });
}

void check_writable(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) cannot_write(path, "it is a folder");
  const fs::path needed = is_stream(path) ? path : folder_of(path) / ".";
  if (access(needed.c_str(), W_OK) != 0) cannot_write(path, last_error());
}

void prune_folder(const fs::path& folder, std::uintmax_t max_bytes) {
  std::error_code error;
  std::multimap<fs::file_time_type, fs::path, std::greater<>> entries;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    entries.emplace(entry.last_write_time(error), entry);
  }
  const auto in_use = fs::file_time_type::clock::now() - std::chrono::hours(6);
  std::uintmax_t bytes = 0;
  for (const auto& [used, entry] : entries) {
    for (const auto& file : fs::recursive_directory_iterator(entry, error)) {
      if (const auto size = file.file_size(error); !error) bytes += size;
    }
    if (bytes >= max_bytes && used < in_use) fs::remove_all(entry, error);
  }
}

TempDir::TempDir() {
  std::error_code error;
  std::string pattern = fs::temp_directory_path(error) / "nngauge-XXXXXX";
  if (error || mkdtemp(pattern.data()) == nullptr) {
    fail("cannot make a temporary folder: {}. Set TMPDIR to a writable one.",
         error ? error.message() : last_error());
  }
  path_ = pattern;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path cache_folder() {
  for (const auto& [variable, below] : {std::pair{"NNGAUGE_CACHE", ""},
                                        {"XDG_CACHE_HOME", "nngauge"},
                                        {"HOME", ".cache/nngauge"}}) {
    const char* const folder = std::getenv(variable);
    if (folder != nullptr && *folder != 0) return fs::absolute(folder) / below;
  }
  fail("there is no home folder to keep a cache in. Set NNGAUGE_CACHE to a folder.");
}

std::optional<fs::path> find_own_file(const std::string& name) {
  const char* const listed = std::getenv("NNGAUGE_PLUGIN_DIR");
  const std::string own = own_folder();
  auto folders = split(listed != nullptr ? listed : "", ':');
  folders.emplace_back(own);
  for (const fs::path folder : folders) {
    if (!folder.empty() && fs::exists(folder / name)) return fs::absolute(folder / name);
  }
  return std::nullopt;
}

fs::path own_binary() {
  Dl_info own{};
  Dl_info program{};
  dladdr(reinterpret_cast<void*>(&own_binary), &own);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): getauxval returns addresses as integers.
  dladdr(reinterpret_cast<void*>(getauxval(AT_ENTRY)), &program);
  // For the program itself dladdr gives argv[0], which need not be a path.
  return own.dli_fbase == program.dli_fbase ? fs::read_symlink("/proc/self/exe") : own.dli_fname;
}

}  // namespace nngauge::os
