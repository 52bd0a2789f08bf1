// Any Linux. A file travels as the standard input or output of `cat`, which every board has.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "os/files.h"
#include "remote/transport.h"

namespace nngauge::remote {

namespace fs = std::filesystem;

namespace {

// A login may print anything before and after a command, so these lines frame a file.
constexpr std::string_view file_start = "nngauge-file-starts";
constexpr std::string_view file_end = "nngauge-file-ends";

Words redirected(const Words& words, char arrow, const fs::path& file) {
  return joined({"sh", "-c", fmt::format(R"(exec "$@" {} "$0")", arrow), file}, words);
}

class Ssh : public Transport {
 public:
  Ssh(const std::string& id, const fs::path& scratch)
      // Only the URI form takes a port.
      : host_((std::count(id.begin(), id.end(), ':') == 1 ? "ssh://" : "") + id) {
    tool = "ssh";
    how_to_get = "Install OpenSSH's client";
    what_to_check = "Check that ssh reaches it without asking for a password";
    agent_folder = ".cache/nngauge/agent";
    // A socket's path has room for about 100 bytes, of which ssh takes 17.
    if (const std::string socket = scratch / "ssh"; socket.size() < 80) {
      program_ = joined(program_, {"-oControlMaster=auto", "-oControlPersist=60", "-S", socket});
    }
  }

  // A login shell need not be a POSIX one.
  [[nodiscard]] Words shell(const std::string& script, const std::string&) const override {
    return command("sh -c " + shell_word(script));
  }

  [[nodiscard]] Words send(const fs::path& file, const std::string& remote,
                           const std::string&) const override {
    return redirected(command("cat > " + remote), '<', file);
  }

  [[nodiscard]] Words receive(const std::string& remote, const fs::path& file,
                              const std::string&) const override {
    const std::string script =
        fmt::format("echo {} && cat {} && echo {}", file_start, remote, file_end);
    return redirected(shell(script, ""), '>', file);
  }

  void unwrap(const fs::path& received) const override {
    const Bytes whole = os::map_file(received);
    const std::size_t start = whole.text().find(file_start);
    const std::size_t end = whole.text().rfind(file_end);
    if (end == std::string::npos || start >= end)
      throw DeviceError("a file did not arrive whole. Check the connection.");
    const std::size_t first = start + file_start.size() + 1;
    os::write_file(received, whole.text().substr(first, end - first));
  }

  [[nodiscard]] Words close() const override {
    return joined(program_, {"-O", "exit", "--", host_});
  }

 private:
  [[nodiscard]] Words command(const std::string& line) const {
    return joined(program_, {"--", host_, line});
  }

  Words program_{"ssh", "-T", "-oBatchMode=yes", "-oConnectTimeout=15", "-oServerAliveInterval=5"};
  std::string host_;
};

}  // namespace

std::unique_ptr<Transport> ssh_transport(const std::string& id, const fs::path& scratch) {
  return std::make_unique<Ssh>(id, scratch);
}

}  // namespace nngauge::remote
