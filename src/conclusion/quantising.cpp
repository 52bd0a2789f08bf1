#include "conclusion/quantising.h"

#include <algorithm>

namespace nngauge {
namespace {

void say_found(const Mixing& mixing, std::size_t index, Draft& draft) {
  draft.say({Code::layers_kept,
             {{"number", index + 1}, {"kept", mixing.kept.size()}, {"count", mixing.layers}}},
            Tone::plain, {index});
  if (mixing.end != MixingEnd::complete) {
    draft.warn(mixing.end == MixingEnd::crashed ? Code::mixing_crashed : Code::mixing_out_of_time,
               {index});
  }
  const auto& speedup = mixing.tries.at(mixing.chosen).speedup;
  if (speedup && speedup->ci95 && speedup->ci95->front() <= 1) {
    draft.warn({Code::mixed_not_faster,
                {{"ratio", speedup->ratio},
                 {"low", speedup->ci95->front()},
                 {"high", speedup->ci95->back()}}},
               {index});
  }
}

void say_not_found(const Mixing& mixing, Variant variant, std::size_t index, Draft& draft) {
  if (mixing.end == MixingEnd::not_searched) return;
  draft.say({Code::no_mix_passes,
             {{"number", index + 1},
              {"tries", mixing.tries.size()},
              {"kept", mixing.tries.back().kept},
              {"count", mixing.layers}}},
            Tone::bad, {index});
  if (mixing.end == MixingEnd::out_of_time) return draft.warn(Code::mixing_out_of_time, {index});
  if (mixing.end == MixingEnd::crashed) return draft.warn(Code::mixing_crashed, {index});
  if (variant == Variant::int8_mixed) draft.warn(Code::try_uncalibrated, {index});
}

}  // namespace

void say_quantising(const Conversion& conversion, const CaseResult& item, std::size_t index,
                    Draft& draft) {
  if (const auto& mixing = conversion.mixing) {
    if (item.status == Status::ok) return say_found(*mixing, index, draft);
    return say_not_found(*mixing, conversion.variant, index, draft);
  }
  const auto blames_converter = [](const Note& step) { return step.is(Code::fp32_port_not_right); };
  if (item.status != Status::inaccurate ||
      std::any_of(conversion.steps.begin(), conversion.steps.end(), blames_converter))
    return;
  if (conversion.variant == Variant::int8) draft.warn(Code::try_int8_mixed, {index});
  if (conversion.variant == Variant::fp16 && conversion.target == Target::ncnn)
    draft.warn(Code::try_fp16_mixed, {index});
}

}  // namespace nngauge
