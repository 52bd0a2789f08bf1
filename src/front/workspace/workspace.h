// All that the page can ask for, whatever carries its messages. docs/page.md lists them.
#pragma once

#include "front/workspace/queue.h"
#include "measure/journal.h"

namespace nngauge::workspace {

struct Download {
  std::string name;
  Bytes content;
};

// Of the working directory. It may be called from any thread; a refusal is a UserError.
class Workspace {
 public:
  // With `one_process` it starts no workers, and a crash is recorded at the next start.
  explicit Workspace(bool one_process = false);

  // {"method": "files" | "jobs" | "submit" | "cancel" | "result" | "ask", ...}
  Json call(const Json& message);

  // `format` is a report's, or "dump".
  [[nodiscard]] Download download(const std::string& id, const std::string& format) const;

 private:
  Result ask(const Request& request);

  std::optional<Journal> asked_;  // Of what is answered beside the queue.
  Queue queue_;
};

// {"error": the text, "cause": the message with its code, by which the page translates it}
Json refusal(const Message& cause);

}  // namespace nngauge::workspace
