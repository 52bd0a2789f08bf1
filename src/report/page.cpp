#include "report/page.h"

#include "base/error.h"
#include "os/files.h"

namespace nngauge {

std::string page_with(std::string_view json) {
  constexpr std::string_view slot = R"(<script id="data" type="application/json">)";
  const auto path = os::find_own_file("page.html").value_or(os::own_folder() / "page.html");
  const Bytes file = std::filesystem::exists(path) ? os::map_file(path) : Bytes();
  const std::size_t at = file.text().find(slot);
  if (at == std::string_view::npos) {
    fail("{}: the page is missing or damaged. Build or install nngauge again.", path.string());
  }
  std::string page(file.text().substr(0, at + slot.size()));
  // In JSON a '<' can only be inside a string, and in a script element nothing else can end it.
  for (const char c : json)
    page += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  return page += file.text().substr(at + slot.size());
}

}  // namespace nngauge
