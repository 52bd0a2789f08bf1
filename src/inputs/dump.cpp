#include "inputs/dump.h"

#include <algorithm>
#include <set>

#include "base/parse_json.h"
#include "base/sha256.h"
#include "base/text.h"
#include "inputs/folder.h"
#include "inputs/sound.h"
#include "inputs/tensor_file.h"
#include "os/files.h"
#include "os/job_files.h"
#include "tensor/convert.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

constexpr const char* manifest_name = "manifest.json";
constexpr const char* version_key = "nngauge_dump";
constexpr int format_version = 1;
constexpr std::size_t max_stem_bytes = 120;
constexpr std::array dump_extensions{".npy", ".bin", ".txt"};  // In the order of DumpFormat.

const char* list_key(Side side) { return side == Side::input ? "inputs" : "outputs"; }

// Gives names that are safe, and distinct where letter case is ignored too.
class FileNames {
 public:
  std::string next(const std::string& wish) {
    const std::string stem = wish.empty() ? "tensor" : wish.substr(0, max_stem_bytes);
    std::string name = stem;
    for (int n = 2; !taken_.insert(lower_case(name)).second; ++n) {
      name = fmt::format("{}_{}", stem, n);
    }
    return name;
  }

 private:
  std::set<std::string> taken_;
};

// Like clean_name, but keeps the dots and hyphens of a model's name.
std::string readable_name(std::string_view name) {
  std::string readable;
  for (const char c : name.substr(0, max_stem_bytes)) {
    const bool kept = (c == '.' || c == '-') && !readable.empty();
    readable += kept ? std::string(1, c) : clean_name({&c, 1});
  }
  return readable.empty() ? "case" : readable;
}

[[noreturn]] void report_damage(const std::string& manifest, std::string_view cause) {
  fail("{}: the manifest is damaged: {}. Make the dump again.", manifest, cause);
}

Json read_manifest(const std::string& path) {
  const Bytes text = os::map_file(path);
  try {
    return parse_json(text.text());
  } catch (const UserError& error) {
    report_damage(path, error.what());
  }
}

// Reports whatever is missing or of the wrong type in the manifest as damage.
template <class Read>
auto with_manifest(const fs::path& case_folder, const Read& read) {
  const std::string path = case_folder / manifest_name;
  try {
    const Json manifest = read_manifest(path);
    if (const int version = manifest.at(version_key); version != format_version) {
      fail("{}: this dump has format {}, and this nngauge reads {}. Use a newer one.", path,
           version, format_version);
    }
    return read(manifest);
  } catch (const Json::exception& error) {
    report_damage(path, cause_of(error));
  }
}

fs::path file_of(const fs::path& case_folder, const Json& entry) {
  const fs::path name = entry.at("file").get<std::string>();
  if (name != name.filename()) {
    fail("{}: the manifest names a file outside its folder. Make the dump again.",
         case_folder.string());
  }
  return case_folder / name;
}

Tensor read_entry(const fs::path& case_folder, const Json& entry) {
  const auto info = entry.get<TensorInfo>();
  const fs::path file = file_of(case_folder, entry);
  TensorInfo stored = info;
  stored.quantisation.reset();
  Notes unused;
  const Tensor tensor = read_tensor(file, stored, unused);
  const bool widened = known_kind(file) == FileKind::text || info.dtype == DType::bfloat16;
  if (!is_static(info) || tensor.info.shape != info.shape ||
      (tensor.info.dtype != info.dtype && !widened)) {
    fail("{}: it is {} {}, but the manifest says {} {}. Make the dump again.", file.string(),
         name_of(tensor.info.dtype), shape_text(tensor.info.shape), name_of(info.dtype),
         shape_text(info.shape));
  }
  return {info, cast(tensor, info.dtype).data};
}

void check_replaceable(const fs::path& target) {
  std::set<fs::path> ours;
  if (is_dump(target)) {
    ours.insert(target / manifest_name);
    with_manifest(target, [&](const Json& manifest) {
      for (const Side side : {Side::input, Side::output}) {
        for (const Json& entry : manifest.at(list_key(side))) ours.insert(file_of(target, entry));
      }
      for (const Json& entry : manifest.value("sounds", Json::array()))
        ours.insert(file_of(target, entry));
    });
  }
  for (const fs::path& sample : dumped_samples(target)) {
    check_replaceable(sample);
    ours.insert(sample);
  }
  for (const fs::path& path : fs::directory_iterator(target)) {
    os::require_unread(path);
    if (!ours.contains(path)) {
      fail(
          "{}: this is no part of an earlier dump, so its folder is not replaced. Move it, or "
          "dump elsewhere.",
          path.string());
    }
  }
}

// A hash, since dumps are passed on, and the whole path may say more than the user typed.
std::string place_hash(const fs::path& model) {
  return sha256({Bytes::own(fs::weakly_canonical(fs::absolute(model)).string())});
}

template <class Step>
void writing(const fs::path& target, const Step& step) {
  try {
    step();
  } catch (const fs::filesystem_error& error) {
    fail("{}: cannot write it: {}. Choose another place.", target.string(), error.code().message());
  }
}

// With one gain for all, so that none is clipped and their levels can still be compared.
Json write_sounds(const fs::path& folder, const std::vector<DumpedSound>& sounds) {
  double loudest = 1;
  for (const DumpedSound& sound : sounds) loudest = std::max(loudest, loudest_value(sound.tensor));
  FileNames names;
  Json entries = Json::array();
  for (const DumpedSound& sound : sounds) {
    const std::string file = names.next(clean_name(sound.name)) + ".wav";
    write_sound(folder / file, sound.tensor, sound.rate, 1 / loudest);
    entries.push_back({{"file", file}, {"gain", 1 / loudest}});
  }
  return entries;
}

void write_case(const fs::path& folder, const DumpedModel& model, const Feed& feed,
                const std::vector<Tensor>& outputs, DumpFormat format,
                const std::vector<DumpedSound>& sounds, const std::string& sample = "") {
  fs::create_directories(folder);
  Json manifest{{version_key, format_version},
                {"model", model.path.string()},
                {"model_sha256", model.sha256},
                {"model_place_sha256", place_hash(model.path)},
                {"inputs_sha256", feed.sha256.get()}};
  if (!sample.empty()) manifest["sample"] = sample;
  FileNames names;
  for (const Side side : {Side::input, Side::output}) {
    const bool prefixed = side == Side::output && format == DumpFormat::text;
    const std::string prefix = prefixed ? readable_name(model_stem(model.path)) + "_" : "";
    Json entries = Json::array();
    for (const Tensor& tensor : side == Side::input ? feed.tensors : outputs) {
      const std::string file = names.next(prefix + clean_name(tensor.info.name)) +
                               dump_extensions.at(static_cast<std::size_t>(format));
      write_tensor(folder / file, tensor);
      entries.emplace_back(tensor.info)["file"] = file;
    }
    manifest[list_key(side)] = std::move(entries);
  }
  if (!sounds.empty()) manifest["sounds"] = write_sounds(folder, sounds);
  os::write_file(folder / manifest_name, json_text(manifest, 2) + "\n");
}

}  // namespace

// A hidden folder beside the target, so that renaming puts all of it in place at once.
class DumpDraft {
 public:
  explicit DumpDraft(fs::path target) : target_(std::move(target)) {
    const fs::path folder = target_.parent_path();
    if (fs::exists(target_)) check_replaceable(target_);
    fs::create_directories(folder);
    for (int n = 0; !fs::create_directory(path_ = folder / fmt::format(".nngauge-{}", n));) ++n;
  }
  ~DumpDraft() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  DumpDraft(const DumpDraft&) = delete;
  DumpDraft& operator=(const DumpDraft&) = delete;

  [[nodiscard]] fs::path path() const { return path_ / "new"; }

  void put_in_place() const {
    if (fs::exists(target_)) {
      check_replaceable(target_);
      fs::permissions(path(), fs::status(target_).permissions());
      fs::rename(target_, path_ / "old");
    }
    fs::rename(path(), target_);
  }

 private:
  fs::path target_;
  fs::path path_;
};

bool is_dump_of_another(const fs::path& folder, std::string_view case_name,
                        const DumpedModel& model) {
  fs::path target = folder / readable_name(case_name);
  if (const Paths samples = dumped_samples(target); !samples.empty()) target = samples[0];
  return is_dump(target) && with_manifest(target, [&](const Json& manifest) {
           if (!manifest.contains("model_sha256"))
             return manifest.at("model") != model.path.string();
           return manifest.at("model_sha256") != model.sha256 &&
                  manifest.at("model_place_sha256") != place_hash(model.path);
         });
}

fs::path write_dump(const fs::path& folder, std::string_view case_name, const DumpedModel& model,
                    const Feed& feed, const std::vector<Tensor>& outputs, DumpFormat format,
                    const std::vector<DumpedSound>& sounds) {
  fs::path target = folder / readable_name(case_name);
  writing(target, [&] {
    const DumpDraft draft(target);
    write_case(draft.path(), model, feed, outputs, format, sounds);
    draft.put_in_place();
  });
  return target;
}

SampleDump::SampleDump(const fs::path& folder, std::string_view case_name, DumpedModel model,
                       DumpFormat format)
    : target_(folder / readable_name(case_name)), model_(std::move(model)), format_(format) {
  writing(target_, [&] { draft_ = std::make_unique<DumpDraft>(target_); });
}

SampleDump::~SampleDump() = default;

void SampleDump::add(const std::string& sample, const Feed& feed,
                     const std::vector<Tensor>& outputs, const std::vector<DumpedSound>& sounds) {
  const std::string name = fmt::format("{:06}_{}", count_++, clean_name(readable_name(sample)));
  writing(target_, [&] {
    write_case(draft_->path() / name, model_, feed, outputs, format_, sounds, sample);
  });
}

void SampleDump::finish() {
  writing(target_, [&] { draft_->put_in_place(); });
}

std::optional<std::string> dumped_sample_name(const fs::path& path) {
  if (!is_dump(path)) return std::nullopt;
  return with_manifest(path, [](const Json& manifest) {
    return manifest.value("sample", Json()).get<std::optional<std::string>>();
  });
}

Paths dumped_samples(const fs::path& path) {
  Paths folders = os::is_folder(path) ? os::list_folder(path).folders : Paths{};
  std::erase_if(folders, [](const fs::path& folder) { return !dumped_sample_name(folder); });
  return folders;
}

bool is_dump(const fs::path& path) {
  std::error_code ignored;
  // Other tools write a manifest.json too.
  return fs::is_regular_file(path / manifest_name, ignored) &&
         os::map_file(path / manifest_name).text().find(version_key) != std::string_view::npos;
}

fs::path find_dumped_case(const fs::path& path) {
  if (!os::is_folder(path) || is_dump(path) || !dumped_samples(path).empty()) return path;
  TensorFolder listing = list_tensors(path);
  std::erase_if(listing.folders, [](const fs::path& folder) {
    return !is_dump(folder) && dumped_samples(folder).empty();
  });
  if (listing.folders.empty() || !listing.files.empty()) return path;
  if (listing.folders.size() == 1) return listing.folders[0];
  fail("{}: it holds {} dumped cases. Name one: {}.", path.string(), listing.folders.size(),
       join({listing.folders.begin(), listing.folders.end()}, ", "));
}

Bundle read_dump(const fs::path& case_folder, Side side) {
  os::note_input(case_folder / manifest_name);
  return with_manifest(case_folder, [&](const Json& manifest) {
    Bundle bundle{.inputs_sha256 = manifest.at("inputs_sha256")};
    for (const Json& entry : manifest.at(list_key(side))) {
      bundle.tensors.push_back(read_entry(case_folder, entry));
    }
    return bundle;
  });
}

}  // namespace nngauge
