// Turns a C++ class into a plug-in, so that no backend writes C glue or lets an exception out.
//
//   class MySession {
//    public:
//     static void probe(const nng::Host&);
//     static void describe(const nng::Host&, const std::string& path);
//     MySession(const nng::Host&, const nng::LoadRequest&);
//     std::size_t init_tensors();  // Returns the number of outputs.
//     void set_input(std::size_t index, const void* data, std::size_t bytes);
//     void run();
//     nng_tensor get_output(std::size_t index);
//     void finish();                             // Optional: what may fail before the destructor.
//     static void self_test(const nng::Host&);  // Optional.
//     static void advise(const nng::Host&, const nng::LoadRequest&);  // Optional.
//     static void list_adapters(const nng::Host&);                    // Optional.
//   };
//   const nng_plugin* nng_plugin_entry() { return nng::make_plugin<MySession>(); }
#pragma once

#include <memory>

#include "nngauge/values.hpp"

namespace nng {

// See nng_host for when each call is due.
class Host {
 public:
  explicit Host(const nng_host* host) : host_(host) {}

  [[nodiscard]] std::int64_t now_ns() const { return host_->now_ns(host_->context); }
  void note(const std::string& message) const { host_->note(host_->context, message.c_str()); }

  void runtime(const std::string& name, const std::string& version) const {
    host_->runtime(host_->context, name.c_str(), version.c_str());
  }
  void device(const std::string& kind, const std::string& name) const {
    host_->device(host_->context, kind.c_str(), name.c_str());
  }
  void adapter(const std::string& name, const std::string& driver, bool software) const {
    host_->adapter(host_->context, name.c_str(), driver.c_str(), software ? 1 : 0);
  }
  void option(const Option& option) const {
    host_->option(host_->context, option.key, option.fallback, option.choices, option.help);
  }

  // Empty where none was made, as always under a host that is older than this call.
  [[nodiscard]] std::string choice(const char* key) const {
    const char* const value =
        host_->size > offsetof(nng_host, choice) ? host_->choice(host_->context, key) : nullptr;
    return value != nullptr ? value : "";
  }
  void input(const TensorInfo& info) const {
    const nng_tensor tensor = info.view();
    host_->input(host_->context, &tensor);
  }
  void output(const TensorInfo& info) const {
    const nng_tensor tensor = info.view();
    host_->output(host_->context, &tensor);
  }
  // Counts of one type add up.
  void operator_type(const std::string& type, std::int64_t count = 1) const {
    host_->operator_type(host_->context, type.c_str(), count);
  }
  void weights(nng_precision stored) const { host_->weights(host_->context, stored); }
  void weights(const Weights& all) const {
    weights(all.coarsest);
    for (const auto& [stored, values] : all.tensors)
      host_->weight_tensor(host_->context, stored, values);
  }
  void companion_file(const std::string& path) const {
    host_->companion_file(host_->context, path.c_str());
  }

  void effect(const std::string& key, const std::string& value) const {
    host_->effect(host_->context, key.c_str(), value.c_str());
  }
  void operator_time(nng_operator op) const {
    op.size = sizeof op;
    host_->operator_time(host_->context, &op);
  }
  void inner_tensor(const std::string& operator_name, const std::string& operator_type,
                    const nng_tensor& tensor) const {
    host_->inner_tensor(host_->context, operator_name.c_str(), operator_type.c_str(), &tensor);
  }
  void artifact(const std::string& kind, const std::string& path) const {
    host_->artifact(host_->context, kind.c_str(), path.c_str());
  }

  void recipe(std::initializer_list<std::string> lines) const {
    for (const std::string& line : lines) host_->recipe_line(host_->context, line.c_str());
  }
  void suggest(const Option& option, const char* value, nng_precision weights = NNG_FP32) const {
    host_->suggest(host_->context, option.key, value, weights);
  }

 private:
  const nng_host* host_;
};

namespace detail {

template <class Call>
nng_status guarded(const nng_host* host, const Call& call) noexcept {
  try {
    call();
    return NNG_OK;
  } catch (const Unavailable& error) {
    host->error(host->context, error.what());
    return NNG_UNAVAILABLE;
  } catch (const std::exception& error) {
    host->error(host->context, error.what());
  } catch (...) {
    host->error(host->context, "the runtime threw an exception with no message");
  }
  return NNG_FAILED;
}

template <class Session>
struct Glue {
  const nng_host* host;
  Session session;

  Glue(const nng_host* h, const nng_load_request& request)
      : host(h), session(Host(h), LoadRequest(request)) {}

  static Glue& of(nng_session* handle) { return *reinterpret_cast<Glue*>(handle); }

  static nng_status probe(const nng_host* h) {
    return guarded(h, [&] { Session::probe(Host(h)); });
  }
  static nng_status describe(const nng_host* h, const char* path) {
    return guarded(h, [&] { Session::describe(Host(h), path); });
  }
  static nng_status load(const nng_host* h, const nng_load_request* request, nng_session** out) {
    return guarded(h, [&] { *out = reinterpret_cast<nng_session*>(new Glue(h, *request)); });
  }
  static nng_status init_tensors(nng_session* s, std::size_t* output_count) {
    return guarded(of(s).host, [&] { *output_count = of(s).session.init_tensors(); });
  }
  static nng_status set_input(nng_session* s, std::size_t i, const void* data, std::size_t bytes) {
    return guarded(of(s).host, [&] { of(s).session.set_input(i, data, bytes); });
  }
  static nng_status run(nng_session* s) {
    return guarded(of(s).host, [&] { of(s).session.run(); });
  }
  static nng_status get_output(nng_session* s, std::size_t i, nng_tensor* tensor) {
    return guarded(of(s).host, [&] { *tensor = of(s).session.get_output(i); });
  }
  static nng_status unload(nng_session* s) {
    const std::unique_ptr<Glue> glue(&of(s));
    if constexpr (requires { glue->session.finish(); }) {
      return guarded(glue->host, [&] { glue->session.finish(); });
    }
    return NNG_OK;
  }
  static nng_status advise(const nng_host* h, const nng_load_request* request) {
    if constexpr (requires(Host asker, LoadRequest asked) { Session::advise(asker, asked); }) {
      return guarded(h, [&] { Session::advise(Host(h), LoadRequest(*request)); });
    }
    return NNG_OK;
  }
  static constexpr auto self_test() -> nng_status (*)(const nng_host*) {
    if constexpr (requires(Host h) { Session::self_test(h); }) {
      return [](const nng_host* h) { return guarded(h, [&] { Session::self_test(Host(h)); }); };
    }
    return nullptr;
  }
  static constexpr auto list_adapters() -> nng_status (*)(const nng_host*) {
    if constexpr (requires(Host h) { Session::list_adapters(h); }) {
      return [](const nng_host* h) { return guarded(h, [&] { Session::list_adapters(Host(h)); }); };
    }
    return nullptr;
  }
};

}  // namespace detail

template <class Session>
const nng_plugin* make_plugin() {
  using G = detail::Glue<Session>;
  static const nng_plugin plugin{sizeof(nng_plugin), NNG_ABI_VERSION, G::probe,
                                 G::describe,        G::load,         G::init_tensors,
                                 G::set_input,       G::run,          G::get_output,
                                 G::unload,          G::self_test(),  G::advise,
                                 G::list_adapters()};
  return &plugin;
}

}  // namespace nng
