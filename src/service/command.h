// A command is declared once. The command line, its help and the JSON requests all follow from it.
#pragma once

#include "base/control.h"
#include "result/result.h"
#include "service/request.h"

namespace nngauge {

enum class ValueKind : std::uint8_t {
  toggle,
  text,
  path,         // A file or folder that is read.
  source,       // [NAME=]FILE, or a generator such as `random`.
  destination,  // A file or folder that is written.
};

enum class Count : std::uint8_t {
  one,
  many,  // The flag may be repeated.
  list,  // And commas split its value.
};

enum class Place : std::uint8_t { flag, positional, optional_positional };

struct Parameter {
  std::string name;        // The flag without its dashes, and the key in a JSON request.
  std::string value_name;  // In the help: "FILE", "N".
  std::string help;
  ValueKind kind = ValueKind::text;
  Count count = Count::one;
  Place place = Place::flag;
};

struct ParameterGroup {
  std::string title;
  std::vector<Parameter> parameters;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;  // Whole command lines.
  std::vector<ParameterGroup> groups;
  // The service has checked that every `path` exists, and fills in the Result's tool, machine,
  // command and start time. A UserError is a wrong call.
  Result (*execute)(const Request& request, const Control& control);
};

// In the order of the help. Each is one file in commands/.
const std::vector<Command>& commands();

}  // namespace nngauge
