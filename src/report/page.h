// The one page, built from web/. With a Result in it, it is a report; without, the app.
#pragma once

#include <string>
#include <string_view>

namespace nngauge {

// `json` is what the page finds in its element "data". Throws a UserError if the page is missing.
std::string page_with(std::string_view json);

}  // namespace nngauge
