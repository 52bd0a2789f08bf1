#include "backend/plugins.h"

#include "backend/formats.h"
#include "base/text.h"
#include "os/files.h"
#include "os/library.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

fs::path find_plugin(const std::string& backend) {
  const std::string file = "libnngauge_" + backend + ".so";
  if (const auto found = os::find_own_file(file)) return *found;
  // A package holds each backend once, where --on finds it too.
  if (fs::path packed = os::own_folder() / "agents" / PLATFORM / backend / file; fs::exists(packed))
    return packed;
#if defined(__OHOS__) || defined(__ANDROID__)
  throw Unavailable("this build does not include it. docs/harmonyos.md says how to add it.");
#else
  const fs::path own_folder = os::own_folder();
  const fs::path left_by_build = own_folder / (backend + ".unavailable");
  const std::string reason = fs::exists(left_by_build)
                                 ? std::string(trim(os::map_file(left_by_build).text()))
                                 : fmt::format("{} is not in {}", file, own_folder.string());
  throw Unavailable(fmt::format(
      "{}. Run `make` to fetch it again, or build with your own SDK (docs/backends.md).", reason));
#endif
}

void list_adapters(const nng_plugin& plugin, Host& host) {
  try {
    host.check(plugin.list_adapters(host.get()));
  } catch (const UserError& error) {
    host.runtime.no_gpu = error.what();
  }
}

}  // namespace

const nng_plugin& load_plugin(const std::string& backend) {
  const fs::path path = find_plugin(backend);
  const nng_plugin* plugin = nullptr;
  try {
    plugin =
        reinterpret_cast<decltype(&nng_plugin_entry)>(os::load_symbol(path, "nng_plugin_entry"))();
  } catch (const UserError& error) {
    throw Unavailable(fmt::format("its plug-in does not load: {}. Build or install nngauge again.",
                                  error.what()));
  }
  if (plugin->abi_version != NNG_ABI_VERSION) {
    throw Unavailable(
        fmt::format("{} is for version {} of the plug-in interface, not {}. Rebuild it.",
                    path.string(), plugin->abi_version, int{NNG_ABI_VERSION}));
  }
  return *plugin;
}

RuntimeInfo probe_backend(const std::string& backend, Probing probing) {
  Host host;
  try {
    const nng_plugin& plugin = load_plugin(backend);
    host.check(plugin.probe(host.get()));
    if (probing == Probing::self_test && plugin.self_test != nullptr)
      host.check(plugin.self_test(host.get()));
    host.runtime.reaches_gpu =
        plugin.size > offsetof(nng_plugin, list_adapters) && plugin.list_adapters != nullptr;
    if (probing == Probing::adapters && host.runtime.reaches_gpu) list_adapters(plugin, host);
  } catch (const UserError& error) {
    host.runtime.unavailable = error.what();
  }
  host.runtime.backend = backend;
  host.runtime.extensions = model_extensions(backend);
  host.runtime.notes = host.remarks.notes;
  const auto& outcomes = host.remarks.effects.reported;
  host.runtime.self_test = {outcomes.begin(), outcomes.end()};
  return host.runtime;
}

ModelInfo describe_model(const std::string& backend, const std::string& path,
                         const std::map<std::string, std::string>& choices) {
  Host host;
  host.choices = choices;
  host.check(load_plugin(backend).describe(host.get(), path.c_str()));
  for (const auto& [key, value] : choices) {
    if (!host.asked_choices.contains(key))
      fail("this {} plug-in cannot choose a {}. Build it again from this release.", backend, key);
  }
  host.model.notes = host.remarks.notes;
  return host.model;
}

}  // namespace nngauge
