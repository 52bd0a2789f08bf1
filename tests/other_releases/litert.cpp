// Another release of LiteRT, which ends the process if it is called. It has only the function that
// comes first, and a call of any other ends the process too.
#include <array>
#include <cstdlib>

extern "C" {

void LiteRtCreateEnvironment() { std::abort(); }

#if TABLE_SIZE > 0
std::array<void (*)(), TABLE_SIZE> kLiteRtRuntimeBuiltin{LiteRtCreateEnvironment};
#endif
}
