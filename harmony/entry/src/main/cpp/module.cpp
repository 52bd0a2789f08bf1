// The Node-API module `entry`. It passes only strings, which HarmonyOS and Node treat alike.
#include <napi/native_api.h>

#include <memory>
#include <tuple>

#include "front/app/app.h"

namespace {

struct Call {
  std::string text;  // The message, and then its answer.
  napi_deferred promise = nullptr;
  napi_async_work work = nullptr;
};

void execute(napi_env, void* data) {
  auto* const call = static_cast<Call*>(data);
  call->text = nngauge::app::answer(call->text);
}

void complete(napi_env env, napi_status, void* data) {
  const std::unique_ptr<Call> call(static_cast<Call*>(data));
  napi_value answer = nullptr;
  napi_create_string_utf8(env, call->text.data(), call->text.size(), &answer);
  napi_resolve_deferred(env, call->promise, answer);
  napi_delete_async_work(env, call->work);
}

napi_value call(napi_env env, napi_callback_info info) {
  std::size_t count = 1;
  napi_value message = nullptr;
  std::size_t size = 0;
  napi_get_cb_info(env, info, &count, &message, nullptr, nullptr);
  if (count != 1 || napi_get_value_string_utf8(env, message, nullptr, 0, &size) != napi_ok) {
    napi_throw_type_error(env, nullptr, "call takes one string");
    return nullptr;
  }
  auto pending = std::make_unique<Call>(Call{std::string(size + 1, '\0')});
  napi_get_value_string_utf8(env, message, pending->text.data(), size + 1, &size);
  pending->text.resize(size);

  napi_value promise = nullptr;
  napi_value name = nullptr;
  if (napi_create_promise(env, &pending->promise, &promise) != napi_ok ||
      napi_create_string_utf8(env, "nngauge", NAPI_AUTO_LENGTH, &name) != napi_ok ||
      napi_create_async_work(env, nullptr, name, execute, complete, pending.get(),
                             &pending->work) != napi_ok ||
      napi_queue_async_work(env, pending->work) != napi_ok) {
    napi_throw_error(env, nullptr, "the call could not be queued");
    return nullptr;
  }
  std::ignore = pending.release();
  return promise;
}

napi_value init(napi_env env, napi_value exports) {
  const napi_property_descriptor property{.utf8name = "call", .method = call};
  napi_define_properties(env, exports, 1, &property);
  return exports;
}

}  // namespace

NAPI_MODULE(entry, init)
