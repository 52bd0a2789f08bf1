#include "base/message.h"

#include <algorithm>
#include <stdexcept>

#include "base/codes.h"
#include "base/json.h"
#include "base/text.h"

namespace nngauge {
namespace {

struct Wording {
  std::string_view code;
  std::string_view text;
};

const Wording& wording_of(Code code) {
#define NNGAUGE_WORDING(name, text) {#name, text},
  static constexpr auto all = std::to_array<Wording>({NNGAUGE_CODES(NNGAUGE_WORDING)});
#undef NNGAUGE_WORDING
  return all.at(static_cast<std::size_t>(code));
}

constexpr std::string_view warning_mark = "warning: ";
using Inner = std::shared_ptr<const Message>;

std::string text_of(const Argument& argument) {
  if (const auto* text = std::get_if<std::string>(&argument.value)) return *text;
  if (const auto* count = std::get_if<std::int64_t>(&argument.value)) return std::to_string(*count);
  if (const auto* number = std::get_if<double>(&argument.value)) return three_digits(*number);
  return std::get<Inner>(argument.value)->text;
}

// What stands for "name" or "name|one|other".
std::string filled(std::string_view placeholder, const std::vector<Argument>& args) {
  const auto pieces = split(placeholder, '|');
  const auto argument = std::find_if(
      args.begin(), args.end(), [&](const Argument& known) { return known.name == pieces[0]; });
  if (argument == args.end()) throw std::logic_error("a message lacks " + std::string(placeholder));
  std::string text = text_of(*argument);
  if (pieces.size() > 1) text = pieces.at(text == "1" ? 1 : 2);
  return text;
}

}  // namespace

Argument::Argument(std::string key, const Message& inner)
    : name(std::move(key)), value(std::make_shared<const Message>(inner)) {}

Message::Message(Code which, std::vector<Argument> values)
    : code(wording_of(which).code), args(std::move(values)) {
  const auto pieces = split(wording_of(which).text, '{');
  text = pieces[0];
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    const std::size_t end = pieces[i].find('}');
    text += filled(pieces[i].substr(0, end), args);
    text += pieces[i].substr(end + 1);
  }
}

bool Message::is(Code which) const { return code == wording_of(which).code; }

Message within(std::string place, const Message& cause) {
  return {Code::within, {{"place", std::move(place)}, {"cause", cause}}};
}

Message without_place(const Message& message) {
  return message.is(Code::within) ? *std::get<Inner>(message.args.back().value) : message;
}

void to_json(Json& json, const Message& value) {
  Json args = Json::object();
  for (const Argument& argument : value.args) {
    const auto write = [&]<class T>(const T& plain) {
      if constexpr (std::is_same_v<T, Inner>) {
        args[argument.name] = *plain;
      } else {
        args[argument.name] = plain;
      }
    };
    std::visit(write, argument.value);
  }
  json = {{"code", value.code}, {"text", value.text}, {"args", std::move(args)}};
}

void from_json(const Json& json, Message& value) {
  read_member(json, "code", value.code);
  read_member(json, "text", value.text);
  const Json args = json.value("args", Json::object());
  for (const auto& [name, argument] : args.items()) {
    if (argument.is_object()) {
      value.args.emplace_back(name, argument.get<Message>());
    } else if (argument.is_number_integer()) {
      value.args.emplace_back(name, argument.get<std::int64_t>());
    } else if (argument.is_number()) {
      value.args.emplace_back(name, argument.get<double>());
    } else {
      value.args.emplace_back(name, argument.is_string() ? argument.get<std::string>() : "");
    }
  }
}

std::string note_text(const Note& note) {
  return note.code.empty() ? note.text : std::string(warning_mark) + note.text;
}

void to_json(Json& json, const Note& value) { json = note_text(value); }

void from_json(const Json& json, Note& value) {
  const auto text = json.get<std::string>();
  value = text.starts_with(warning_mark)
              ? Note(Code::stored_warning, {{"text", text.substr(warning_mark.size())}})
              : Note(text);
}

void add_once(Notes& notes, Note note) {
  const auto is_it = [&](const Note& known) { return known.text == note.text; };
  if (std::none_of(notes.begin(), notes.end(), is_it)) notes.push_back(std::move(note));
}

}  // namespace nngauge
