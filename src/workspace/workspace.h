// All that the page can ask for, whatever carries its messages. docs/page.md lists them.
#pragma once

#include "workspace/queue.h"

namespace nngauge::workspace {

struct Download {
  std::string name;
  Bytes content;
};

// Of the working directory. It may be called from any thread; a refusal is a UserError.
class Workspace {
 public:
  // {"method": "files" | "jobs" | "submit" | "cancel" | "result" | "ask", ...}
  Json call(const Json& message);

  // `format` is a report's, or "dump".
  [[nodiscard]] Download download(const std::string& id, const std::string& format) const;

 private:
  Queue queue_;
};

}  // namespace nngauge::workspace
