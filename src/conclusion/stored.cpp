#include "conclusion/stored.h"

#include "conclusion/conclusion.h"
#include "os/files.h"

namespace nngauge {

Result read_result(const std::string& file) {
  Result result = parse_result(os::map_file(file).text(), file);
  conclude(result);
  return result;
}

}  // namespace nngauge
