// A dump is a folder with one subfolder for each case: its tensors, and a manifest.json. Where all
// samples are kept, a case's subfolder holds one such folder for each.
#pragma once

#include <filesystem>

#include "inputs/bundle.h"

namespace nngauge {

enum class DumpFormat : std::uint8_t { npy, raw, text };
constexpr auto enum_names(DumpFormat) { return std::array{"npy", "raw", "text"}; }

// The model of a dump. Its file may have changed since an earlier one, or have moved.
struct DumpedModel {
  std::filesystem::path path;
  std::string sha256;
};

// A waveform along its longest axis, to be written as NAME.wav beside the tensors.
struct DumpedSound {
  std::string name;
  Tensor tensor;
  int rate = 0;
};

// True if a case of that name would replace the dump of another model.
bool is_dump_of_another(const std::filesystem::path& folder, std::string_view case_name,
                        const DumpedModel& model);

// Writes one case and returns its subfolder. That is named after `case_name`, made safe; the caller
// keeps these names distinct. An earlier dump there is replaced as a whole; all else is refused.
std::filesystem::path write_dump(const std::filesystem::path& folder, std::string_view case_name,
                                 const DumpedModel& model, const Feed& feed,
                                 const std::vector<Tensor>& outputs, DumpFormat format,
                                 const std::vector<DumpedSound>& sounds = {});

class DumpDraft;

// Writes all samples of one case. Its subfolder appears, whole, when `finish` is called.
class SampleDump {
 public:
  SampleDump(const std::filesystem::path& folder, std::string_view case_name, DumpedModel model,
             DumpFormat format);
  ~SampleDump();
  SampleDump(const SampleDump&) = delete;
  SampleDump& operator=(const SampleDump&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return target_; }
  void add(const std::string& sample, const Feed& feed, const std::vector<Tensor>& outputs,
           const std::vector<DumpedSound>& sounds = {});
  void finish();

 private:
  std::filesystem::path target_;
  DumpedModel model_;
  DumpFormat format_;
  std::size_t count_ = 0;
  std::unique_ptr<DumpDraft> draft_;
};

// Of a folder that holds one of many samples.
std::optional<std::string> dumped_sample_name(const std::filesystem::path& path);

// The folders of a case's samples; none where the path is no such case.
std::vector<std::filesystem::path> dumped_samples(const std::filesystem::path& path);

// True for a folder with tensors and their manifest.
bool is_dump(const std::filesystem::path& path);

// For a folder of dumped cases, the only case; several are a UserError. Any other path stays.
std::filesystem::path find_dumped_case(const std::filesystem::path& path);

Bundle read_dump(const std::filesystem::path& case_folder, Side side);

}  // namespace nngauge
