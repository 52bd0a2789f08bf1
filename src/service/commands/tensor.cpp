#include "jobs/tensor.h"

#include "service/commands/commands.h"
#include "service/flags.h"
#include "service/service.h"

namespace nngauge {
namespace {

Result execute(const Request& request, const Control&) {
  if (request.has("out") && request.has("file"))
    fail("FILE and --out both name the file to write. Give one.");
  const auto destination = request.has("out") ? request.text("out") : request.text("file");
  if (destination) check_destination(*destination, request);
  return make_tensor(
      {.source = *request.text("source"),
       .destination = destination,
       .wanted = tensor_hint(request),
       .raw_dtype = dtype_of(request, "from-dtype"),
       .seed = seed_of(request),
       .image = image_options(request),
       .offset = static_cast<std::size_t>(request.integer("offset", 0, max_elements).value_or(0))});
}

}  // namespace

Command tensor_command() {
  return {
      "tensor",
      "Make, convert or show a tensor file",
      {"nngauge tensor random input.npy --shape 1x3x224x224",
       "nngauge tensor const:0.5 input.txt --shape 1x10 --dtype float16",
       "nngauge tensor photo.jpg input.bin --shape 1x224x224x3 --dtype uint8",
       "nngauge tensor output.npy"},
      {{"",
        {{"source", "SOURCE", "random, random:LO:HI, const:V, a tensor file, a picture or a dump",
          ValueKind::source, Count::one, Place::positional},
         {"file", "FILE",
          "The .npy, .pb, .txt or .bin file to write. Without one, the tensor is shown",
          ValueKind::destination, Count::one, Place::optional_positional}}},
       {"The tensor",
        {{"out", "FILE", "The same as FILE", ValueKind::destination},
         {"shape", "1x3x240x320", "Default: the source's. Moves the channel axis if that gives it"},
         {"dtype", "TYPE", "Default: the source's, or else float32"},
         {"from-dtype", "TYPE", "The type of a raw source. Default: --dtype"},
         {"seed", "N", "For random values. Default: 0"},
         {"offset", "N", "Show the values from this flat index on. Default: 0"}}},
       picture_flags()},
      execute};
}

}  // namespace nngauge
