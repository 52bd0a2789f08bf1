#include "front/workspace/archive.h"

#include <minizip/zip.h>

#include <algorithm>

#include "base/error.h"
#include "os/files.h"

namespace nngauge::workspace {
namespace fs = std::filesystem;
namespace {

// Stored, since floats hardly compress.
bool add_file(zipFile zip, const std::string& name, const Bytes& content) {
  constexpr std::size_t piece = 1U << 24U;
  const zip_fileinfo info{.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
  const int is_large = content.size() >= 0xffffffffU ? 1 : 0;
  bool fine = zipOpenNewFileInZip64(zip, name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr, 0, 0,
                                    is_large) == ZIP_OK;
  for (std::size_t at = 0; fine && at < content.size(); at += piece) {
    const auto size = static_cast<unsigned>(std::min(piece, content.size() - at));
    fine = zipWriteInFileInZip(zip, content.data() + at, size) == ZIP_OK;
  }
  return fine && zipCloseFileInZip(zip) == ZIP_OK;
}

}  // namespace

Bytes zip_of(const fs::path& folder) {
  const os::TempDir scratch;
  const fs::path path = scratch.path() / "archive.zip";
  const auto close = [](zipFile zip) { return zipClose(zip, nullptr); };
  std::unique_ptr<void, decltype(close)> zip(zipOpen64(path.c_str(), APPEND_STATUS_CREATE), close);
  bool fine = zip != nullptr;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!fine || entry.is_symlink() || !entry.is_regular_file()) continue;
    fine = add_file(zip.get(), entry.path().lexically_relative(folder), os::map_file(entry.path()));
  }
  if (!fine || close(zip.release()) != ZIP_OK) {
    fail("{}: cannot pack it. Check that TMPDIR has room.", folder.string());
  }
  return os::map_file(path);
}

}  // namespace nngauge::workspace
