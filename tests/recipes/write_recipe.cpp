// write_recipe BACKEND VARIANT FILE: asks a plug-in for a recipe, as `tune` does.
// `plain` is one thread in fp32. `tuned` is two threads in fp16, with every option that the plug-in
// suggests. `npu` is like `tuned`, on the NPU.
#include <fstream>

#include "backend/session.h"

namespace {

nngauge::Advice advice_for(const nngauge::LoadSettings& settings) {
  nngauge::Session session(settings, {}, "");
  session.ask_for_advice();
  return session.remarks().advice;
}

}  // namespace

int main(int count, char** words) {
  if (count != 4) return 2;
  nngauge::LoadSettings settings{words[1]};
  if (const std::string_view variant = words[2]; variant != "plain") {
    settings.threads = 2;
    settings.precision = nngauge::Precision::fp16;
    if (variant == "npu") settings.device = nngauge::Device::npu;
    for (const nngauge::Suggestion& option : advice_for(settings).suggestions) {
      settings.options[option.key] = option.value;
    }
  }
  std::ofstream file(words[3]);
  for (const std::string& line : advice_for(settings).recipe) file << line << '\n';
  return file.flush() ? 0 : 1;
}
