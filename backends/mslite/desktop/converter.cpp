#include "converter.h"

#include <include/api/format.h>
#include <include/api/status.h>
#include <include/api/types.h>
#include <unistd.h>

#include <iostream>

#include "log.h"
#include "nngauge/values.hpp"

// What we call of converter.h in MindSpore Lite 2.0.0, whose wheel leaves that header out.
// NOLINTBEGIN(performance-enum-size,readability-redundant-*,misc-use-internal-*): its own ABI.
namespace mindspore {
namespace converter {
enum FmkType : int {};
}  // namespace converter

class MS_API Converter {
 public:
  Converter();
  void SetSaveType(ModelType type);
  void SetInputFormat(Format format);
  void SetWeightFp16(bool halved);
  void SetConfigFile(const std::vector<char>& path);
  Status Convert(converter::FmkType format, const std::vector<char>& model,
                 const std::vector<char>& output_stem, const std::vector<char>& weights);

 private:
  std::shared_ptr<struct ConverterPara> data_;
};
static_assert(sizeof(Converter) == 2 * sizeof(void*));
}  // namespace mindspore
// NOLINTEND(performance-enum-size,readability-redundant-*,misc-use-internal-*)

namespace mslite {
namespace {

// The converter prints its status on standard output, where a Result may be going.
class MutedOutput {
 public:
  MutedOutput() { std::cout.setstate(std::ios::failbit); }
  ~MutedOutput() { std::cout.clear(); }
  MutedOutput(const MutedOutput&) = delete;
  MutedOutput& operator=(const MutedOutput&) = delete;
};

}  // namespace

void convert_to_ms(SourceFormat format, const std::filesystem::path& source,
                   const std::filesystem::path& target, const WeightSettings& weights) {
  namespace fs = std::filesystem;
  const std::string stem =
      fs::absolute(target).parent_path() / ("converting-" + std::to_string(getpid()));
  const fs::path written = stem + ".ms";
  try {
    checked("convert the model", [&] {
      const MutedOutput muted;
      mindspore::Converter converter;
      converter.SetSaveType(mindspore::kMindIR_Lite);
      converter.SetWeightFp16(weights.fp16);
      converter.SetConfigFile(mindspore::StringToChar(weights.quantising));
      if (format == SourceFormat::mindir) converter.SetInputFormat(mindspore::NCHW);
      return converter.Convert(static_cast<mindspore::converter::FmkType>(format),
                               mindspore::StringToChar(source), mindspore::StringToChar(stem), {});
    });
    // The converter makes the file readable by its owner only.
    fs::permissions(written,
                    fs::perms::owner_write | fs::perms::group_read | fs::perms::others_read,
                    fs::perm_options::add);
    fs::rename(written, target);
  } catch (...) {
    std::error_code ignored;
    fs::remove(written, ignored);
    throw;
  }
}

}  // namespace mslite
