// Makes a project file's keys into flags. They follow from the flags' declarations.
#pragma once

#include "service/project/file.h"
#include "service/request.h"

namespace nngauge {

// How the file came to be read. Only one that the user named may do all that a flag can.
enum class Trust : std::uint8_t { named, found, page };

// From the weakest.
enum class Level : std::uint8_t { top, table, flag };

struct KeyValue {
  std::vector<std::string> values;  // Paths are from the working directory.
  Level level = Level::top;
  std::string place;  // Empty for a flag.
  bool is_off = false;
  std::vector<std::string> paths_read;
  std::set<std::string> own_names;  // The NAMEs that a model's table gave a value.
};
using Keys = std::map<std::string, KeyValue>;

class KeyReader {
 public:
  // `given` is what the command was called with. Both must outlive this.
  KeyReader(const ProjectFile& file, const Arguments& given, Trust trust);
  KeyReader(const KeyReader&) = delete;
  KeyReader& operator=(const KeyReader&) = delete;

  // Those that the command has. A key that no command has, a wrong value and what the file may not
  // do are UserErrors with their line.
  Keys read(const ProjectTable& table, Level level);

  // `over` wins. Where both give NAME=VALUE, it wins for its own names alone.
  void overlay(Keys& keys, const Keys& over) const;

  Notes notes;
  Arguments reports;  // The keys of the command line's reports.

 private:
  void take_output(const ProjectKey& key, KeyValue value);
  std::optional<KeyValue> value_of(const ProjectKey& key, Level level);
  void settle_path(const Flag& flag, std::string& text, KeyValue& value) const;
  [[nodiscard]] std::string destination(const std::string& text) const;

  const ProjectFile& file_;
  const Arguments& given_;
  Trust trust_;
  Request unused_;
  Flags own_;
};

// Whether it holds for the whole job, and so stands at the top alone.
bool is_job_wide(const std::string& key);

// Of NAME=VALUE; empty if there is none.
std::string name_in(const std::string& text);

}  // namespace nngauge
