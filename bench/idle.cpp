// A backend that does nothing, so that all its time is the harness's. It takes mnn's place.
#include "nngauge/plugin.hpp"

namespace {

struct Session {
  static nng::TensorInfo named(const char* name) {
    return {name, NNG_FLOAT32, NNG_LAYOUT_UNKNOWN, {1}};
  }
  static void probe(const nng::Host& host) {
    host.runtime("Idle", "0 (test double)");
    host.device("cpu", "CPU");
  }
  static void describe(const nng::Host& host, const std::string&) {
    host.input(named("x"));
    host.output(named("y"));
  }

  Session(const nng::Host&, const nng::LoadRequest&) {}
  static std::size_t init_tensors() { return 1; }
  void set_input(std::size_t, const void*, std::size_t) {}
  void run() {}
  nng_tensor get_output(std::size_t) { return output.view(&value); }
  void finish() {}

  nng::TensorInfo output = named("y");
  float value = 0;
};

}  // namespace

const nng_plugin* nng_plugin_entry() { return nng::make_plugin<Session>(); }
