#include "convert/delivery.h"

#include "base/error.h"
#include "base/sha256.h"
#include "os/files.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

// An empty file that says that this content is ours.
fs::path receipt_of(const Bytes& content) {
  return os::cache_folder() / "delivered" / sha256({content});
}

}  // namespace

void check_delivery(const fs::path& place, bool overwrite) {
  std::error_code error;
  fs::create_directories(place.parent_path(), error);
  if (error) {
    fail("{}: cannot make this folder: {}. Choose another --out.", place.parent_path().string(),
         error.message());
  }
  os::check_writable(place);
  if (overwrite || !fs::exists(place) || fs::exists(receipt_of(os::map_file(place)))) return;
  fail(
      "{}: this file is not one that nngauge wrote, so it is kept. Choose another --out, or give "
      "--overwrite.",
      place.string());
}

fs::path deliver_files(const std::vector<fs::path>& files, const fs::path& folder, bool overwrite) {
  for (const fs::path& file : files) {
    const fs::path receipt = receipt_of(os::map_file(file));
    fs::create_directories(receipt.parent_path());
    os::write_file(receipt, "");
    check_delivery(folder / file.filename(), overwrite);
  }
  for (const fs::path& file : files) {
    os::write_file(folder / file.filename(), os::map_file(file).text());
  }
  return folder / files.front().filename();
}

}  // namespace nngauge
