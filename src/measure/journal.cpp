#include "measure/journal.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/codes.h"
#include "base/sha256.h"
#include "measure/protocol.h"
#include "os/clock.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t hash_size = 64;
constexpr std::string_view no_suspect = "-";

}  // namespace

Journal::Journal(fs::path folder) : folder_(std::move(folder)) {
  fs::create_directories(folder_);
  const fs::path suspect = folder_ / "suspect";
  const fs::path unexplained = folder_ / "unexplained";
  if (fs::exists(suspect)) {
    const std::string hash(os::map_file(suspect).text());
    if (hash.size() == hash_size && !hash.starts_with(no_suspect)) {
      os::write_file(folder_ / ("fatal-" + hash), "");
      fs::remove(unexplained);
    } else {
      hopeless_ = fs::exists(unexplained);
      os::write_file(unexplained, "");
    }
  }
  suspect_ = os::Descriptor(open(suspect.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!suspect_) fail("{}: cannot write it: {}.", suspect.string(), os::last_error());
}

// No fsync: the page cache outlives a process.
void Journal::mark(std::string_view hash) const {
  std::ignore = pwrite(suspect_.get(), hash.data(), hash.size(), 0);
}

Journal::Entry::Entry(Journal& journal, const std::string& step) : journal_(journal) {
  const std::string hash = sha256({Bytes::own(step)});
  if (fs::exists(journal.folder_ / ("fatal-" + hash))) {
    fail(Code::process_died);
  }
  journal.mark(hash);
}

Journal::Entry::~Entry() { journal_.mark(no_suspect); }

std::vector<Measurement> Journal::recall_or(
    const Plan& round, const std::function<std::vector<Measurement>()>& measure) {
  const std::string hash = sha256({Bytes::own(Json::to_cbor(round))});
  const fs::path file = folder_ / fmt::format("round-{}-{}", hash, plays_[hash]++);
  if (fs::exists(file)) {
    const Json kept = read_cbor(file);
    recalled_ns_ += kept.at("ns").get<std::int64_t>();
    return kept.at("measurements");
  }
  const std::int64_t start_ns = os::now_ns();
  std::vector<Measurement> measurements = measure();
  write_cbor(file, {{"ns", os::now_ns() - start_ns}, {"measurements", measurements}});
  return measurements;
}

}  // namespace nngauge
