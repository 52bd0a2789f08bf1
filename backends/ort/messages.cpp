#include "messages.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace nng::ort {
namespace {

constexpr std::size_t npos = std::string::npos;

// Gives the position just past the bracket that closes the first `open` at or after `from`.
std::size_t past_brackets(const std::string& text, std::size_t from, char open, char close) {
  int depth = 0;
  for (std::size_t i = text.find(open, from); i < text.size(); ++i) {
    if (text[i] == open) ++depth;
    if (text[i] == close && --depth == 0) return i + 1;
  }
  return from;
}

// Gives the position just past a signature such as "void ns::f(int) const [with T = float]", which
// may go on with "::<lambda(int)>".
std::size_t past_signature(const std::string& text, std::size_t from) {
  std::size_t end = past_brackets(text, from, '(', ')');
  while (true) {
    const std::string_view rest = std::string_view(text).substr(end);
    std::size_t next = end;
    if (rest.starts_with(" const")) next = end + 6;
    if (rest.starts_with(">")) next = end + 1;
    if (rest.starts_with(" [")) next = past_brackets(text, end, '[', ']');
    if (rest.starts_with("::") || rest.starts_with("(")) next = past_brackets(text, end, '(', ')');
    if (next == end) return end;
    end = next;
  }
}

// A place is "/path/file.cc:12 <signature> " or "file.cc:12 <function> ". After it may come
// "<condition> was false. ", which is kept only where nothing else explains the failure.
void drop_places(std::string& text, std::string_view extension) {
  for (std::size_t at = text.find(extension); at != npos; at = text.find(extension, at + 1)) {
    const std::size_t digits = at + extension.size();
    const std::size_t space = text.find_first_not_of("0123456789", digits);
    if (space == digits || space == npos || text[space] != ' ') continue;
    const std::size_t start = text.find_last_of(" :", at) + 1;
    const bool whole_path = text.find('/', start) < at;
    std::size_t end = whole_path ? past_signature(text, space) : text.find(' ', space + 1);
    const std::string_view assertion = " was false.";
    if (const std::size_t found = text.find(assertion, end);
        found != npos && text.find_first_not_of(' ', found + assertion.size()) != npos) {
      end = found + assertion.size();
    }
    text.erase(start, end - start);
    at = start;
  }
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != npos; at = text.find(from, at)) {
    text.replace(at, from.size(), to);
  }
}

}  // namespace

std::string cause_of(std::string message) {
  std::replace(message.begin(), message.end(), '\n', ' ');
  if (const std::size_t at = message.find(" failed:");
      at != npos && message.starts_with("Load model from ")) {
    message.erase(0, message.find(':', at) + 1);
  }
  for (const char* extension : {".cc:", ".cpp:", ".h:"}) drop_places(message, extension);
  constexpr std::array<std::array<std::string_view, 2>, 5> shorter{{
      {"Non-zero status code returned while running ", "in the "},
      {" node. Name:''", " node"},
      {" node. Name:", " node "},
      {" Status Message:", ":"},
      {"  ", " "},
  }};
  for (const auto& [from, to] : shorter) replace_all(message, from, to);
  message.erase(0, message.find_first_not_of(' '));
  message.erase(message.find_last_not_of(' ') + 1);
  return message;
}

}  // namespace nng::ort
