// A backend that misbehaves on request. Its model is two words, what to do and when, as in
// "crash run". Otherwise it copies x [1,4] to y.
#include "nngauge/plugin.hpp"

#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <thread>

namespace {

nng::TensorInfo named(const char* name) { return {name, NNG_FLOAT32, NNG_LAYOUT_UNKNOWN, {1, 4}}; }

struct Script {
  std::string what;
  std::string when;
  std::chrono::steady_clock::time_point loaded = std::chrono::steady_clock::now();

  explicit Script(const std::string& path) { std::ifstream(path) >> what >> when; }

  void reach(std::string_view moment) const {
    if (moment != when) return;
    if (what == "crash") std::raise(SIGSEGV);
    if (what == "hang") std::this_thread::sleep_for(std::chrono::hours(1));
    if (what == "dawdle") std::this_thread::sleep_for(std::chrono::milliseconds(30));
    if (what == "tire") {
      const bool tired = std::chrono::steady_clock::now() - loaded > std::chrono::seconds(1);
      std::this_thread::sleep_for(std::chrono::milliseconds(tired ? 20 : 2));
    }
    if (what == "cores") {
      std::ifstream status("/proc/thread-self/status");
      for (std::string line; std::getline(status, line);) {
        if (line.starts_with("Cpus_allowed_list")) std::puts(line.c_str());
      }
    }
    if (what == "fail") throw nng::Error("the script says so");
    for (int line = 0; what == "print" && line < 100; ++line) std::printf("chatter %d\n", line);
  }
};

class Session {
 public:
  static void probe(const nng::Host& host) {
    host.runtime("Scripted", "0 (test double)");
    host.device("cpu", "CPU");
  }

  static void describe(const nng::Host& host, const std::string& path) {
    Script(path).reach("describe");
    host.input(named("x"));
    host.output(named("y"));
  }

  Session(const nng::Host&, const nng::LoadRequest& request)
      : script_(request.path), observed_(request.observe != NNG_OBSERVE_NOTHING) {
    script_.reach("load");
  }

  [[nodiscard]] std::size_t init_tensors() const {
    script_.reach("init");
    return 1;
  }
  void set_input(std::size_t, const void* data, std::size_t bytes) {
    std::memcpy(values_.data(), data, bytes);
  }
  void run() {
    script_.reach("run");
    if (script_.what == "shy" && !observed_) values_[0] += 1;
    if (runs_++ == 0) return;
    script_.reach("warm");
    if (script_.what == "drift") values_[0] += 1;
  }
  nng_tensor get_output(std::size_t) {
    script_.reach("result");
    return output_.view(values_.data());
  }
  void finish() const { script_.reach("unload"); }

 private:
  Script script_;
  bool observed_;
  nng::TensorInfo output_ = named("y");
  std::array<float, 4> values_{};
  int runs_ = 0;
};

}  // namespace

const nng_plugin* nng_plugin_entry() { return nng::make_plugin<Session>(); }
