#include "service/commands/commands.h"

namespace nngauge {
namespace {

void declare_tensor(Flags& flags, Request& request) {
  auto& tensor = request.settings.emplace<TensorSettings>();
  TensorSource& from = tensor.from;
  const auto take_source = [&from](auto&, const std::string& text) {
    from.source = {.text = text, .generator = parse_generator(text)};
  };
  const auto take_destination = [&tensor](auto&, const std::string& text) {
    if (tensor.destination) fail("FILE and --out both name the file to write. Give one.");
    tensor.destination = text;
  };
  const auto shape = [](auto&, const std::string& text) { return parse_shape(text); };
  flags.add("", {{"source", "SOURCE",
                  "random, random:LO:HI, const:V, a tensor file, a picture, a sound or a dump",
                  take_source, Count::one, FileUse::none, Place::operand},
                 {"file", "FILE",
                  "The .npy, .pb, .txt or .bin file to write. Without one, the tensor is shown",
                  take_destination, Count::one, FileUse::written, Place::optional_operand}});
  flags.add(
      "The tensor",
      {{"out", "FILE", "The same as FILE", take_destination, Count::one, FileUse::written},
       toggle("overwrite", "Replace that file if it is there", tensor.overwrite),
       {"shape", "1x3x240x320", "Default: the source's. Moves the channel axis if that gives it",
        into(from.wanted.shape, shape)},
       {"dtype", "TYPE", "Default: the source's, or else float32",
        into(from.wanted.dtype, read_dtype)},
       {"from-dtype", "TYPE", "The type of a raw source. Default: --dtype",
        into(from.raw_dtype, read_dtype)},
       {"seed", "N", "For random values. Default: 0", into(from.seed, read_seed)},
       {"offset", "N", "Show the values from this flat index on. Default: 0",
        into(tensor.offset, whole<std::size_t>(0, max_elements))}});
  add_picture_flags(flags, from.image);
  flags.add("Sound", {rate_flag(from.wanted.rate)});
}

}  // namespace

Command tensor_command() {
  return {"tensor",
          "Make, convert or show a tensor file",
          {"nngauge tensor random input.npy --shape 1x3x224x224",
           "nngauge tensor const:0.5 input.txt --shape 1x10 --dtype float16",
           "nngauge tensor photo.jpg input.bin --shape 1x224x224x3 --dtype uint8",
           "nngauge tensor output.npy"},
          declare_tensor};
}

}  // namespace nngauge
