// The functions of a system library are looked up one by one, since older systems lack some.
#pragma once

#include <string>

#include "nngauge/values.hpp"

namespace hiai {

// The library is never closed, because NNRt starts threads that it never stops.
class Library {
 public:
  explicit Library(const std::string& file);

  // Null where the library or the function is missing.
  [[nodiscard]] void* find(const char* name) const;
  // Throws Unavailable unless the library opened.
  void require() const;

 private:
  void* handle_ = nullptr;
  std::string failure_;
};

// The values of OH_NN_ReturnCode. Only those that the backend handles specially are named.
enum class Code : int {  // NOLINT(performance-enum-size): the size of the system's C enum.
  success = 0,
  failed = 1,
  invalid_parameter = 2,
  invalid_file = 6
};

// A call that the system refused. One that gives a null pointer has no code.
struct CallError : nng::Error {
  CallError(const char* function, Code returned);
  explicit CallError(const char* function) : CallError(function, Code::success) {}

  // The message, with sentences on the likely cause before it says where the log has the real one.
  [[nodiscard]] nng::Error with(const std::string& sentences) const;

  const char* call;
  Code code;
};

[[noreturn]] void throw_missing(const char* function);

template <class Signature>
class Function;

// Throws a CallError for a code other than success, and for a null pointer.
template <class Result, class... Parameters>
class Function<Result(Parameters...)> {
 public:
  Function(const Library& library, const char* name)
      : name_(name), address_(reinterpret_cast<Result (*)(Parameters...)>(library.find(name))) {}

  [[nodiscard]] bool exists() const { return address_ != nullptr; }
  void require() const {
    if (!exists()) throw_missing(name_);
  }

  // Calls the function without checking its result. The caller has made sure that it exists.
  Result unchecked(Parameters... parameters) const {  // NOLINT(modernize-use-nodiscard): as C's.
    return address_(parameters...);
  }

  auto operator()(Parameters... parameters) const {
    require();
    if constexpr (std::is_same_v<Result, Code>) {
      const Code code = address_(parameters...);
      if (code != Code::success) throw CallError(name_, code);
    } else {
      const Result pointer = address_(parameters...);
      if (pointer == nullptr) throw CallError(name_);
      return pointer;
    }
  }

 private:
  const char* name_;
  Result (*address_)(Parameters...);
};

}  // namespace hiai
