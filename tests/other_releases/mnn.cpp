// Preloaded, this makes MNN's library report another version.
namespace MNN {

// NOLINTNEXTLINE(misc-use-internal-linkage): it takes the place of the library's function.
const char* getVersion() { return "3.7.0"; }

}  // namespace MNN
