// Finds the files that make up a capture, and reads them together.
#include "profile/import.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "os/files.h"
#include "os/job_files.h"

namespace nngauge {
namespace {

namespace fs = std::filesystem;

Table read_file(const fs::path& file) {
  const Bytes bytes = os::map_input(file);
  if (bytes.size() > max_profile_bytes) {
    fail("{} is larger than the limit of {} MiB. Capture fewer runs", file.string(),
         max_profile_bytes >> 20U);
  }
  return read_table(bytes.text(), file.string());
}

std::optional<TableKind> kind_of_file(const fs::path& file) {
  return table_kind(os::map_file(file).text());
}

// The other file of a CANN Kit capture: "<stem>_op.csv" for "<stem>_model.csv", and the reverse.
std::optional<Table> partner_of(const Table& table) {
  if (!is_from_cann(table.kind)) return std::nullopt;
  const bool has_operators = table.kind == TableKind::cann_operators;
  const std::string_view own = has_operators ? "op.csv" : "model.csv";
  if (!lower_case(table.file).ends_with(own)) return std::nullopt;
  const fs::path partner = table.file.substr(0, table.file.size() - own.size()) +
                           (has_operators ? "model.csv" : "op.csv");
  const TableKind wanted = has_operators ? TableKind::cann_stages : TableKind::cann_operators;
  if (!fs::is_regular_file(partner) || kind_of_file(partner) != wanted) return std::nullopt;
  return read_file(partner);
}

// Picks the most detailed kind of table. The other kinds describe the same capture, or list no
// operators.
std::vector<fs::path> captures_in(const fs::path& dir) {
  std::vector<fs::path> calls;
  std::vector<fs::path> statistics;
  std::vector<fs::path> stages;
  for (const fs::path& file : profile_files(dir)) {
    const auto kind = kind_of_file(file);
    if (kind == TableKind::cann_stages) {
      stages.push_back(file);
    } else {
      (kind == TableKind::ascend_statistics ? statistics : calls).push_back(file);
    }
  }
  for (const std::vector<fs::path>* files : {&calls, &statistics, &stages}) {
    if (!files->empty()) return *files;
  }
  fail(
      "{} holds no NPU profile: no CSV file from CANN Kit (*_op.csv) or from Ascend (op_summary, "
      "kernel_details, op_statistic)",
      dir.string());
}

Profile with_stages(Profile profile, const Profile& stages) {
  profile.load = stages.load;
  profile.inference = stages.inference;
  profile.unload = stages.unload;
  profile.notes.insert(profile.notes.end(), stages.notes.begin(), stages.notes.end());
  if (stages.runs != profile.runs) {
    profile.notes.emplace_back(fmt::format("{} has {} inferences, but the operators cover {}.",
                                           stages.model, stages.runs, profile.runs));
  }
  return profile;
}

// Each model's operators get its stages. What has no counterpart stands alone.
void add_profiles(const fs::path& file, std::vector<Profile>& profiles) {
  std::vector<Table> operators;
  std::vector<Table> stages;
  const auto sort_in = [&](Table table) {
    auto& list = table.kind == TableKind::cann_stages ? stages : operators;
    list = split_by_owner(std::move(table));
  };
  Table named = read_file(file);
  if (std::optional<Table> partner = partner_of(named)) sort_in(std::move(*partner));
  sort_in(std::move(named));

  const bool are_single = operators.size() == 1 && stages.size() == 1;
  for (const Table& table : operators) {
    const auto own = std::find_if(stages.begin(), stages.end(), [&](const Table& other) {
      return are_single || (other.rows[0].model == table.rows[0].model &&
                            other.rows[0].chip == table.rows[0].chip);
    });
    profiles.push_back(own != stages.end() ? with_stages(profile_of(table), profile_of(*own))
                                           : profile_of(table));
    if (own != stages.end()) stages.erase(own);
  }
  for (const Table& table : stages) {
    profiles.emplace_back(profile_of(table))
        .notes.emplace_back(operators.empty()
                                ? "There are no operators: the capture's *_op.csv is not beside it."
                                : "The capture's *_op.csv names no operators as this model's.");
  }
}

}  // namespace

std::vector<fs::path> profile_files(const fs::path& dir) {
  std::vector<fs::path> files;
  std::error_code error;
  fs::recursive_directory_iterator entry(dir, fs::directory_options::skip_permission_denied, error);
  for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    std::error_code unreadable;
    const bool is_csv = lower_case(entry->path().extension().string()) == ".csv";
    if (is_csv && entry->is_regular_file(unreadable) && kind_of_file(entry->path())) {
      files.push_back(entry->path());
    }
  }
  if (error) fail("cannot read {}: {}", dir.string(), error.message());
  std::sort(files.begin(), files.end());
  return files;
}

std::vector<Profile> import_profiles(const fs::path& csv_or_dir) {
  std::error_code unreadable;  // read_file gives the reason.
  const bool is_folder = fs::is_directory(csv_or_dir, unreadable);
  std::vector<Profile> profiles;
  for (const fs::path& file : is_folder ? captures_in(csv_or_dir) : std::vector{csv_or_dir})
    add_profiles(file, profiles);
  return profiles;
}

}  // namespace nngauge
