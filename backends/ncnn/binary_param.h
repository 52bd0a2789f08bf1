// The binary form of a .param file, which ncnn2mem writes and apps ship. It has no names.
#pragma once

#include <string>
#include <string_view>

namespace ncnn_backend {

bool is_binary_param(std::string_view start);

// The same graph in the text form, with the blobs named blob0, blob1 and so on. It serves to read
// the graph only: the binary form does not tell floats from integers, so all values are integers.
std::string binary_param_as_text(std::string_view bytes);

}  // namespace ncnn_backend
