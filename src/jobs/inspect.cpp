#include "jobs/inspect.h"

#include "jobs/models.h"

namespace nngauge {

Inspection inspect_model(const std::string& path, const Isolation& isolation,
                         const Control& control) {
  Model model = open_model(path, isolation, control);
  if (model.failure) {
    // The stage is all that a runner's message has before its cause.
    const std::string& text = model.failure->message;
    if (model.failure->unavailable) throw ModelFailure(fmt::format("{}: {}", path, text));
    fail("{}: {}", path, text.starts_with("LoadModel: ") ? text.substr(text.find(' ') + 1) : text);
  }
  return {path,
          std::string(model.format.name),
          model.backend(),
          model.sha256,
          model.size_bytes,
          std::move(model.info),
          std::move(model.om)};
}

}  // namespace nngauge
