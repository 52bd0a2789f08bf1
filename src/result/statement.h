// What src/conclusion/ says of a job's findings. Reports show it, and work out nothing themselves.
#pragma once

#include <array>

#include "base/message.h"

namespace nngauge {

// How a text is stressed. It never says more than the text does.
enum class Tone : std::uint8_t { plain, muted, good, warning, bad };
constexpr auto enum_names(Tone) { return std::array{"plain", "muted", "good", "warning", "bad"}; }

struct Statement : Message {
  // Whom it is about: indexes of cases, or else of the Result's candidates, profiles or results.
  std::vector<std::size_t> cases;
  Tone tone = Tone::plain;
};
NNGAUGE_JSON_DECLARE(Statement);

struct Conclusion : Statement {
  std::vector<Statement> details;  // Sentences that follow the first.
};
NNGAUGE_JSON_DECLARE(Conclusion);

enum class ExitStatus : std::uint8_t {
  well = 0,
  failed = 1,
  wrong_call = 2,
  unproven = 3,
  interrupted = 130
};

}  // namespace nngauge
