#include "support/paths.h"

namespace nngauge::test {

std::filesystem::path source_dir() { return SOURCE_DIR; }
std::filesystem::path test_models() { return TEST_MODELS; }
std::filesystem::path shared_data() { return source_dir().parent_path() / "shared/data"; }

}  // namespace nngauge::test
