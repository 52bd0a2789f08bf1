#include "benchmark/dump.h"

#include "base/text.h"
#include "measure/plan.h"
#include "os/clock.h"

namespace nngauge {
namespace fs = std::filesystem;

namespace {

DumpedModel model_of(const CaseResult& item) {
  // Two ncnn models often differ in their weights alone.
  std::string hashes = item.sha256;
  for (const auto& [path, hash] : item.companion_sha256) hashes += " " + hash;
  return {item.model, hashes};
}

}  // namespace

DumpFolder::DumpFolder(fs::path folder, DumpFormat format, bool keeps_all)
    : folder_(std::move(folder)), format_(format), keeps_all_(keeps_all) {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error) {
    fail("--dump {}: cannot make this folder: {}. Choose another place.", folder_.string(),
         error.message());
  }
  os::check_writable(folder_ / "manifest.json");
}

std::string DumpFolder::name_for(const CaseResult& item) {
  // Short enough that what tells cases apart is never cut off.
  constexpr std::size_t max_name_bytes = 80;
  const std::string file = fs::path(item.model).filename().string().substr(0, max_name_bytes);
  const std::string wish =
      fmt::format("{}_{}_{}t_{}", file, item.device.name(), item.threads, name_of(item.precision));
  std::string name = wish;
  for (int n = 2; is_dump_of_another(folder_, name, model_of(item)) ||
                  !taken_.insert(lower_case(clean_name(name))).second;
       ++n) {
    name = fmt::format("{}_{}", wish, n);
  }
  return name;
}

void DumpFolder::write(CaseResult& item, const Feed& feed, const std::vector<Tensor>& outputs,
                       const std::vector<DumpedSound>& sounds) {
  item.dump_dir =
      write_dump(folder_, name_for(item), model_of(item), feed, outputs, format_, sounds);
}

std::unique_ptr<SampleDump> DumpFolder::start_samples(CaseResult& item) {
  auto dump = std::make_unique<SampleDump>(folder_, name_for(item), model_of(item), format_);
  item.dump_dir = dump->path();
  return dump;
}

bool dumps_layers(const std::map<std::string, std::string>& options) {
  const auto found = options.find(layer_dump_option);
  return found != options.end() && found->second != "off";
}

void dump_layers(CaseResult& item, FedCase fed, const Conditions& conditions,
                 const Control& control) {
  const Measurement only = run_once(std::move(fed), conditions, control);
  const Closing& closing = only.rounds.front().closing;
  add_all(item.notes, closing.remarks.notes);
  add_all(item.notes, only.notes);

  // A new folder each time, since nothing says which files in an older one are the runtime's.
  const std::string stem = *item.dump_dir + os::local_time("_layers_%Y%m%d_%H%M%S");
  fs::path target = stem;
  for (int n = 2; fs::exists(target); ++n) target = fmt::format("{}_{}", stem, n);
  item.artifacts = write_files(closing.files, "dump", target);
}

}  // namespace nngauge
