// What a front end asks for: a command, and its flags' values as a user would type them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/enum.h"
#include "measure/isolation.h"

namespace nngauge {

// A reader throws a UserError that names the flag where its value is not of the kind asked for.
struct Request {
  std::string command;
  std::map<std::string, std::vector<std::string>> values;  // By parameter; a toggle has none.
  Site site;

  [[nodiscard]] bool has(const std::string& name) const { return values.contains(name); }
  [[nodiscard]] std::vector<std::string> texts(const std::string& name) const;
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  [[nodiscard]] std::vector<std::int64_t> integers(const std::string& name, std::int64_t least,
                                                   std::int64_t most) const;
  [[nodiscard]] std::optional<std::int64_t> integer(const std::string& name, std::int64_t least,
                                                    std::int64_t most) const;
  [[nodiscard]] std::vector<double> numbers(const std::string& name, double least,
                                            double most) const;
  [[nodiscard]] std::optional<double> number(const std::string& name, double least,
                                             double most) const;

  template <class Enum>
  [[nodiscard]] std::vector<Enum> choices(const std::string& name) const {
    const auto names = enum_names(Enum{});
    std::vector<Enum> chosen;
    for (const std::size_t index : indexes(name, {names.begin(), names.end()})) {
      chosen.push_back(static_cast<Enum>(index));
    }
    return chosen;
  }
  template <class Enum>
  [[nodiscard]] std::optional<Enum> choice(const std::string& name) const {
    if (!has(name)) return std::nullopt;
    return choices<Enum>(name).back();
  }

 private:
  [[nodiscard]] std::vector<std::size_t> indexes(const std::string& name,
                                                 const std::vector<std::string>& names) const;
};

}  // namespace nngauge
