#include "convert/delivery.h"

#include <algorithm>

#include "base/sha256.h"
#include "base/sha256_file.h"
#include "inputs/folder.h"
#include "models/open.h"
#include "os/files.h"
#include "os/job_files.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

// The cache has a small file for each fact about what was delivered.
fs::path record_of(const std::string& fact) {
  const fs::path folder = os::cache_folder() / "delivered";
  fs::create_directories(folder);
  return folder / sha256({Bytes::own(fact)});
}

// Holds the hash of a file that has not been touched since.
fs::path hash_record(const fs::path& place) {
  const os::FileStamp stamp = os::stamp_of(place).value_or(os::FileStamp());
  return record_of(fmt::format("{} {} {} {} {}", stamp.identity.first, stamp.identity.second,
                               stamp.size, stamp.written_ns, stamp.changed_ns));
}

std::string hash_of(const fs::path& place) {
  const fs::path record = hash_record(place);
  return fs::exists(record) ? std::string(os::map_file(record).text()) : sha256_of_file(place);
}

struct PortFile {
  fs::path path;
  std::string sha256;
};

std::vector<PortFile> files_of(const Model& port) {
  std::vector<PortFile> files{{port.path, port.sha256}};
  for (const auto& [path, hash] : port.companion_sha256) files.push_back({path, hash});
  // A port that cannot be read has no hash, and does not name its weights.
  if (const auto& weights = port.format.weights_extension; port.failure && !weights.empty()) {
    if (const auto path = fs::path(port.path).replace_extension(weights); fs::exists(path))
      files.push_back({path});
  }
  for (PortFile& file : files) {
    if (file.sha256.empty()) file.sha256 = sha256_of_file(file.path);
  }
  return files;
}

// net.wrong.mnn, net.wrong.ncnn.param
std::string marked(const fs::path& file) {
  return file.filename().string().insert(model_stem(file).size(), ".wrong");
}

}  // namespace

void prepare_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    fail("{}: cannot make this folder: {}. Choose another --out.", folder.string(),
         error.message());
  }
  os::check_writable(folder / ".nngauge");
}

Delivery::Delivery(const Model& source, fs::path folder, bool overwrite)
    : folder_(std::move(folder)),
      overwrite_(overwrite),
      source_keys_{fs::weakly_canonical(fs::absolute(source.path)), joined_hashes(source)} {
  prepare_folder(folder_);
}

bool Delivery::is_ours(const fs::path& place) const {
  const std::string hash = hash_of(place);
  return std::any_of(source_keys_.begin(), source_keys_.end(),
                     [&](const std::string& key) { return fs::exists(record_of(hash + key)); });
}

void Delivery::check(const std::string& name) const {
  const fs::path place = place_of(name);
  os::check_writable(place);
  os::require_unread(place);
  if (overwrite_ || !fs::exists(place) || is_ours(place)) return;
  fail(
      "{}: this file is not one that nngauge wrote from this source, so it is kept. Choose another "
      "--out, or give --overwrite.",
      place.string());
}

std::vector<std::string> Delivery::copy(const Model& port, bool wrong) const {
  const std::vector<PortFile> files = files_of(port);
  std::vector<std::string> places;
  for (const auto& [path, hash] : files) {
    for (const std::string& key : source_keys_) {
      if (const fs::path record = record_of(hash + key); !fs::exists(record))
        os::write_file(record, "");
    }
    const std::string name = wrong ? marked(path) : path.filename().string();
    check(name);
    places.push_back(place_of(name));
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (fs::exists(places[i]) && hash_of(places[i]) == files[i].sha256) continue;
    os::copy_file(files[i].path, places[i]);
    os::write_file(hash_record(places[i]), files[i].sha256);
  }
  return places;
}

std::vector<std::string> Delivery::deliver(const Model& port) const {
  std::vector<std::string> places = copy(port, false);
  for (const std::string& place : places) {
    const fs::path wrong = place_of(marked(place));
    if (fs::is_regular_file(wrong) && is_ours(wrong)) fs::remove(wrong);
  }
  return places;
}

std::vector<std::string> Delivery::deliver_as_wrong(const Model& port) const {
  return copy(port, true);
}

}  // namespace nngauge
