#include "graph/onnx_external.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "base/error.h"
#include "formats/onnx.h"

namespace nngauge {
namespace {

using namespace formats::onnx;
using formats::ProtoMessage;
namespace fs = std::filesystem;

std::string_view external_entry(const ProtoMessage& stored, std::string_view key) {
  for (const ProtoMessage& pair : stored.messages(tensor::external_data)) {
    if (pair.text(entry::key) == key) return pair.text(entry::value);
  }
  return {};
}

// Gives 0 where no count is stated. It is parsed as signed, so that the sum of two cannot overflow.
std::uint64_t byte_count(std::string_view text) {
  std::int64_t count = 0;
  std::from_chars(text.data(), text.data() + text.size(), count);
  return static_cast<std::uint64_t>(std::max<std::int64_t>(count, 0));
}

bool climbs(const fs::path& relative) { return relative.empty() || *relative.begin() == ".."; }

// Download caches make a model and its data links into one other folder. So the data may also be
// in the folder that the model's link leads to.
bool leads_elsewhere(const fs::path& data, const fs::path& model) {
  const fs::path target = fs::canonical(data);
  const fs::path whole = fs::absolute(model);
  return climbs(target.lexically_relative(fs::canonical(whole.parent_path()))) &&
         climbs(target.lexically_relative(fs::weakly_canonical(whole).parent_path()));
}

fs::path checked_file(std::string_view location, std::uint64_t needed_bytes,
                      const fs::path& model) {
  const auto refuse_outside = [&] {
    fail(
        "{}: its weights are said to be in \"{}\", which is not inside the model's folder; save "
        "the model again with its external data beside it",
        model.string(), location);
  };
  const fs::path relative(location);
  if (relative.is_absolute() || climbs(relative.lexically_normal())) refuse_outside();

  fs::path data = model.parent_path() / relative;
  std::error_code error;
  const std::uintmax_t size = fs::file_size(data, error);
  if (error) {
    fail("{}: its weights are in {}, which is missing; copy that file along with the model",
         model.string(), data.string());
  }
  if (leads_elsewhere(data, model)) refuse_outside();
  if (size < needed_bytes) {
    fail("{}: its weights file {} is cut short, with {} of at least {} bytes; copy it again",
         model.string(), data.string(), size, needed_bytes);
  }
  return data;
}

}  // namespace

std::vector<std::string> external_files(const std::vector<ProtoMessage>& tensors,
                                        const fs::path& model) {
  std::map<std::string_view, std::uint64_t> needed_bytes;
  for (const ProtoMessage& stored : tensors) {
    if (stored.integer(tensor::data_location) != tensor::stored_externally) continue;
    std::uint64_t& end = needed_bytes[external_entry(stored, "location")];
    end = std::max(end, byte_count(external_entry(stored, "offset")) +
                            byte_count(external_entry(stored, "length")));
  }
  std::vector<std::string> files;
  files.reserve(needed_bytes.size());
  for (const auto& [location, bytes] : needed_bytes) {
    files.push_back(checked_file(location, bytes, model).string());
  }
  return files;
}

}  // namespace nngauge
