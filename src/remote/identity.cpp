#include "remote/identity.h"

#include "base/text.h"

namespace nngauge::remote {

Identity identify(Connection& connection) {
  if (connection.emulation()) return {"linux", "aarch64", "", "Linux, under qemu-user"};
  const os::Ending ending = connection.shell(
      "echo =$(uname -m); "
      "if command -v param >/dev/null; then echo =ohos; echo =$(param get const.product.model); "
      "echo =$(param get const.product.software.version); "
      "elif command -v getprop >/dev/null; then echo =android; echo =$(getprop ro.product.model); "
      "echo =Android $(getprop ro.build.version.release); "
      "else echo =linux; echo =; echo =; fi");
  // A login's warnings may come in between.
  std::vector<std::string> facts;
  for (const std::string_view line : split(ending.printed, '\n')) {
    if (line.starts_with('=') && !line.starts_with("==")) facts.emplace_back(trim(line.substr(1)));
  }
  if (facts.size() < 4) throw DeviceError("its shell does not say what it is: " + ending.printed);
  const auto last = facts.end();
  return {last[-3], clean_name(last[-4]), last[-2], last[-1]};
}

}  // namespace nngauge::remote
