// A flag is declared once, with the setting that it fills. The command line, its help and the
// page's requests all follow from that.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/enum.h"

namespace nngauge {

// A command and its flags' values, as a user would type them.
struct Arguments {
  std::string command;
  std::map<std::string, std::vector<std::string>> values;  // By flag; a toggle has none.
};

enum class Count : std::uint8_t {
  none,  // A toggle.
  one,
  many,  // The flag may be repeated.
  list,  // And commas split its value.
};

enum class FileUse : std::uint8_t {
  none,
  read,
  written,
  source,  // [NAME=]FILE, or a generator.
  script,  // A program to run, or a word.
};
enum class Place : std::uint8_t { flag, operand, optional_operand };

// Stores one value, or throws a UserError that names the flag.
using Take = std::function<void(const std::string& flag, const std::string& text)>;

struct Flag {
  std::string name;        // Without its dashes. It is also the key in a JSON request.
  std::string value_name;  // In the help: "FILE", "N".
  std::string help;
  Take take;
  Count count = Count::one;
  FileUse use = FileUse::none;
  Place place = Place::flag;
  std::string group;  // Its heading in the help.
};

class Flags {
 public:
  void add(const std::string& group, std::vector<Flag> flags);
  [[nodiscard]] const std::vector<Flag>& all() const { return flags_; }

  // Gives each value to its flag, and returns the arguments with each list split at its commas.
  // A flag that is unknown, missing or given too often is a UserError.
  [[nodiscard]] Arguments read(const Arguments& given) const;

  // What a shell needs to repeat arguments that `read` returned.
  [[nodiscard]] std::string command_line(const Arguments& arguments) const;

 private:
  std::vector<Flag> flags_;
};

Flag toggle(std::string name, std::string help, bool& target);

// Readers of one value. CLI11's own would take 010 for 8, and the page's requests do not pass
// through it.
std::int64_t read_whole(const std::string& flag, const std::string& text, std::int64_t least,
                        std::int64_t most);
double read_number(const std::string& flag, const std::string& text, double least, double most);
std::size_t read_choice(const std::string& flag, const std::string& text,
                        const std::vector<std::string>& choices);

template <class Whole = int>
auto whole(std::int64_t least, std::int64_t most) {
  return [=](const std::string& flag, const std::string& text) {
    return static_cast<Whole>(read_whole(flag, text, least, most));
  };
}

inline auto number(double least, double most) {
  return [=](const std::string& flag, const std::string& text) {
    return read_number(flag, text, least, most);
  };
}

template <NamedEnum E>
E choice(const std::string& flag, const std::string& text) {
  const auto names = enum_names(E{});
  return static_cast<E>(read_choice(flag, text, {names.begin(), names.end()}));
}

// Sets `target` to what `read` makes of the value; or, for a vector, adds that to it.
template <class Target, class Read>
Take into(Target& target, Read read) {
  return [&target, read](const std::string& flag, const std::string& text) {
    if constexpr (requires { target.emplace_back(read(flag, text)); }) {
      target.emplace_back(read(flag, text));
    } else {
      target = read(flag, text);
    }
  };
}

template <class Target>
Take into(Target& target) {
  return into(target, [](const std::string&, const std::string& text) { return text; });
}

}  // namespace nngauge
