// All of the HarmonyOS app that is not a call of the SDK. docs/harmonyos.md lists its messages.
#pragma once

#include <string>

namespace nngauge::app {

// From a JSON message to {"value": ...} or a refusal. It may take long, and may be called
// from several threads at once. The first message is "start".
std::string answer(const std::string& message);

}  // namespace nngauge::app
