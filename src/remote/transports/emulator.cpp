// --on arm: the device is a private folder on this machine, and qemu-user is its processor.
#include <fmt/core.h>

#include <map>
#include <thread>

#include "base/text.h"
#include "os/files.h"
#include "remote/agents.h"
#include "remote/transport.h"

namespace nngauge::remote {

namespace fs = std::filesystem;

namespace {

// "A53" stands for cortex-a53.
std::string processor_named(const std::string& id) {
  const std::string name = id.empty() ? "a76" : lower_case(id);
  const bool is_short = name.size() > 1 && name[0] == 'a' &&
                        name.find_first_not_of("0123456789", 1) == std::string::npos;
  if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos)
    throw DeviceError("that is not a processor's name. Write one such as arm:cortex-a53.");
  return is_short ? "cortex-" + name : name;
}

// LiteRT crashes on the host's file, and takes some features for granted by the part's number.
std::string cpuinfo_of(const std::string& processor) {
  static const std::map<std::string, int> parts{
      {"cortex-a35", 0xd04},  {"cortex-a53", 0xd03}, {"cortex-a55", 0xd05},  {"cortex-a57", 0xd07},
      {"cortex-a72", 0xd08},  {"cortex-a76", 0xd0b}, {"cortex-a710", 0xd47}, {"neoverse-n1", 0xd0c},
      {"neoverse-n2", 0xd49}, {"neoverse-v1", 0xd40}};
  const auto known = parts.find(processor);
  std::string text;
  for (unsigned core = 0; core < std::thread::hardware_concurrency(); ++core) {
    text += fmt::format(
        "processor\t: {}\nFeatures\t: fp asimd\nCPU implementer\t: 0x41\nCPU architecture: 8\n"
        "CPU variant\t: 0x0\nCPU part\t: {:#05x}\nCPU revision\t: 0\n\n",
        core, known != parts.end() ? known->second : 0);
  }
  return text;
}

class Emulator : public Transport {
 public:
  Emulator(const std::string& id, fs::path scratch) : scratch_(std::move(scratch)) {
    tool = emulator_program();
    how_to_get = how_to_get_emulator;
    what_to_check = "Check that the temporary folder has room";
    agent_folder = "agent";
    // qemu looks below this root first for any file that the program opens.
    const std::string processor = processor_named(id);
    emulation = {processor, fmt::format("{} -cpu {} -L ../root", tool, processor)};
    fs::create_directories(scratch_ / "root/proc");
    fs::create_directory_symlink(standalone_agent().folder / agent_libraries,
                                 scratch_ / "root/lib");
    os::write_file(scratch_ / "root/proc/cpuinfo", cpuinfo_of(processor));
  }

  [[nodiscard]] Words shell(const std::string& script, const std::string&) const override {
    return os::tied_to_parent({"sh", "-c", "cd \"$0\" || exit; " + script, scratch_});
  }

  [[nodiscard]] Words send(const fs::path& file, const std::string& remote,
                           const std::string&) const override {
    return {"cp", "--", file, scratch_ / remote};
  }

  [[nodiscard]] Words receive(const std::string& remote, const fs::path& file,
                              const std::string&) const override {
    return {"cp", "--", scratch_ / remote, file};
  }

 private:
  fs::path scratch_;
};

}  // namespace

std::string emulator_program() {
  const bool only_static =
      !os::find_program("qemu-aarch64") && os::find_program("qemu-aarch64-static");
  return only_static ? "qemu-aarch64-static" : "qemu-aarch64";
}

std::unique_ptr<Transport> emulator_transport(const std::string& id, const fs::path& scratch) {
  return std::make_unique<Emulator>(id, scratch);
}

}  // namespace nngauge::remote
