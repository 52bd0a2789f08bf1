// Tensor files by their extension, in any letter case. Errors name the file.
#pragma once

#include <filesystem>

#include "inputs/feed.h"
#include "media/decode.h"

namespace nngauge {

enum class FileKind : std::uint8_t { npy, npz, pb, image, sound, text, raw };

// Empty for an extension that is not known. Such a file is read as raw data, unless its name or
// its content shows it to be of another format.
std::optional<FileKind> known_kind(const std::filesystem::path& path);

// False for raw and text files.
bool states_type(const std::filesystem::path& path);

// All that such a file holds. An image is uint8 or uint16 [height,width,3]. A sound is float32
// [samples], or [channels,samples].
std::vector<Tensor> read_typed(const std::filesystem::path& path);
std::vector<Tensor> read_typed(const std::filesystem::path& path, Notes& notes);

// One tensor: of several in a .npz file, the one named as `wanted`. Raw and text files take its
// shape, and raw files its type; if it has no shape they are flat and unranked.
Tensor read_tensor(const std::filesystem::path& path, const TensorInfo& wanted, Notes& notes);

Decoded read_image(const std::filesystem::path& path, int channels);
std::string turning_step(const Decoded& picture);

// Unless it is a format of the kind that the file's extension says.
void refuse_other_format(const std::filesystem::path& path, const Bytes& bytes);

// Fails if no model could read the file.
void check_readable(const std::filesystem::path& path);

// The stored values, as .npy, .pb, text or raw data.
void write_tensor(const std::filesystem::path& path, const Tensor& tensor);

}  // namespace nngauge
