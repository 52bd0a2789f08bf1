// The double's bookkeeping: which handles live, and which call is to fail.
#pragma once

#include <include/api/context.h>
#include <mindspore/model.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <typeindex>

#include "control.h"

namespace ms_double {

inline void expect(bool holds, const char* rule) {
  if (holds) return;
  std::fprintf(stderr, "MindSpore Lite double: broken contract: %s\n", rule);
  std::abort();
}

inline bool fails(const char* function = __builtin_FUNCTION()) {
  if (++control().calls != control().failing_call) return false;
  control().failed = function;
  return true;
}

using Handles = std::map<const void*, std::type_index>;
Handles& handles();

// Marks a handle as one that need never be destroyed.
void excuse(const void* handle);

template <class T>
T* hand_out(T* object) {
  handles().emplace(object, typeid(T));
  return object;
}

template <class T>
T& live(const void* handle) {
  const auto found = handles().find(handle);
  expect(found != handles().end() && found->second == typeid(T),
         "a handle must be live, the caller's, and of the right kind");
  return *static_cast<T*>(const_cast<void*>(handle));
}

template <class T>
void destroy(void** handle) {
  const T* object = &live<T>(*handle);
  handles().erase(object);
  delete object;
  *handle = nullptr;
}

using Settings = std::map<std::string, std::string>;

struct DeviceInfo {
  OH_AI_DeviceType type;
  Settings settings;
};

struct Context {
  std::shared_ptr<mindspore::Context> real = std::make_shared<mindspore::Context>();
  std::vector<DeviceInfo> devices;
  bool taken = false;  // By a model, in a build that worked or not.
  bool model_lives = false;
};

}  // namespace ms_double
