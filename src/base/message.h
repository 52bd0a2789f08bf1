// Something that is said to the user. With a code, a program can recognise it and the page can
// translate it; base/codes.h lists the codes with their English wording.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "base/enum.h"
#include "base/json_fwd.h"

namespace nngauge {

enum class Code : std::uint16_t;
struct Message;

// A value that a wording names. A double is shown with three significant digits.
struct Argument {
  Argument(std::string key, std::string text) : name(std::move(key)), value(std::move(text)) {}
  Argument(std::string key, const char* text) : Argument(std::move(key), std::string(text)) {}
  Argument(std::string key, NamedEnum auto word)
      : Argument(std::move(key), std::string(name_of(word))) {}
  Argument(std::string key, std::integral auto count)
      : name(std::move(key)), value(static_cast<std::int64_t>(count)) {}
  Argument(std::string key, double number) : name(std::move(key)), value(number) {}
  Argument(std::string key, const Message& inner);

  std::string name;
  std::variant<std::string, std::int64_t, double, std::shared_ptr<const Message>> value;
};

struct Message {
  Message() = default;
  Message(std::string plain) : text(std::move(plain)) {}
  Message(const char* plain) : text(plain) {}
  Message(Code which, std::vector<Argument> values = {});

  [[nodiscard]] bool is(Code which) const;

  std::string code;  // Empty for plain text. A stored Result may hold codes of a later release.
  std::string text;  // In English.
  std::vector<Argument> args;
};
NNGAUGE_JSON_DECLARE(Message);

// "place: cause", where the place is a file, a stage or a sample.
Message within(std::string place, const Message& cause);

// The cause alone, of a message that `within` made. Any other stays as it is.
Message without_place(const Message& message);

// A step that a job took, as plain text; or, with a code, something that it noticed and that
// src/conclusion/ may raise as a warning. In JSON both are text.
struct Note : Message {
  using Message::Message;
  Note() = default;
  explicit Note(Message message) : Message(std::move(message)) {}
};
NNGAUGE_JSON_DECLARE(Note);
using Notes = std::vector<Note>;

// The text, after "warning: " if it has a code.
std::string note_text(const Note& note);

// These two pass over a note that is there already.
void add_once(Notes& notes, Note note);
template <class List>
void add_all(Notes& notes, const List& more) {
  for (const auto& note : more) add_once(notes, note);
}

}  // namespace nngauge
