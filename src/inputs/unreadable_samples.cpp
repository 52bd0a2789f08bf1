#include "inputs/unreadable_samples.h"

#include <algorithm>
#include <future>
#include <thread>

#include "base/codes.h"
#include "base/error.h"
#include "base/text.h"
#include "inputs/dump.h"
#include "inputs/folder.h"
#include "inputs/tensor_file.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

using Causes =
    std::vector<std::optional<Message>>;  // One for each sample; empty if it is readable.

void add_causes(const ListedSource& source, Side side, Causes& causes) {
  constexpr std::size_t most_threads = 8;  // Each holds one decoded picture.
  const std::size_t count = std::min(source.samples.size(), causes.size());
  const std::size_t threads =
      std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, most_threads);
  const auto check_from = [&](std::size_t first) {
    for (std::size_t i = first; i < count; i += threads) {
      try {
        note_tensor_files(source.samples[i]);
        if (!causes[i]) check_path(source.samples[i], side);
      } catch (const UserError& error) {
        causes[i] = error.message();
      }
    }
  };
  std::vector<std::future<void>> running;
  running.reserve(threads);
  for (std::size_t first = 0; first < std::min(threads, count); ++first)
    running.push_back(std::async(std::launch::async, check_from, first));
  for (auto& one : running) one.get();
}

void warn(SampleSet& set, const Causes& causes) {
  constexpr std::size_t most_named = 5;
  std::vector<std::string> named;
  for (const auto& cause : causes) {
    if (cause && named.size() < most_named) named.push_back(cause->text);
  }
  const std::size_t count = set.left_out.size();
  if (count > most_named) named.push_back(fmt::format("(+{})", count - most_named));
  set.notes.push_back({Code::samples_left_out,
                       {{"count", count}, {"all", causes.size()}, {"causes", join(named, " ")}}});
  if (2 * count > causes.size()) {
    set.notes.push_back(
        {Code::most_samples_left_out, {{"count", causes.size() - count}, {"all", causes.size()}}});
  }
}

}  // namespace

void check_path(const fs::path& path, Side side) {
  if (is_bundle(path)) {
    read_bundle(path, side, {});
  } else if (!os::is_folder(path)) {
    check_readable(path);
  }
}

void leave_out_unreadable(SampleSet& set) {
  std::vector<std::pair<ListedSource*, Side>> sources;
  sources.reserve(set.inputs.size() + set.expects.size() + 1);
  for (ListedSource& source : set.inputs) sources.emplace_back(&source, Side::input);
  for (ListedSource& source : set.expects) sources.emplace_back(&source, Side::output);
  if (set.reference) sources.emplace_back(&*set.reference, Side::output);
  std::erase_if(sources, [](const auto& one) { return one.first->samples.empty(); });
  if (sources.empty()) return;

  Causes causes(sources[0].first->samples.size());
  // A dump of these samples lacks the unreadable ones already. Any other source of another length
  // cannot be paired with them, which the caller says.
  std::erase_if(sources, [&](const auto& one) {
    const Paths& samples = one.first->samples;
    return samples.size() != causes.size() && dumped_sample_name(samples[0]);
  });
  for (const auto& [source, side] : sources) {
    if (source->samples.size() != causes.size()) return;
  }
  for (const auto& [source, side] : sources) {
    if (!set.reference || source != &*set.reference) add_causes(*source, side, causes);
  }
  for (std::size_t i = 0; i < causes.size(); ++i) {
    if (causes[i]) set.left_out.push_back(i - set.left_out.size());
  }
  if (set.left_out.empty()) return;
  if (set.left_out.size() == causes.size()) throw UserError(causes[0].value());
  for (const auto& [source, side] : sources) {
    Paths readable;
    for (std::size_t i = 0; i < causes.size(); ++i) {
      if (!causes[i]) readable.push_back(source->samples[i]);
    }
    source->samples = std::move(readable);
  }
  warn(set, causes);
}

}  // namespace nngauge
