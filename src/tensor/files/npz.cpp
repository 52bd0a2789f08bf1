#include "tensor/files/npz.h"

#include <fmt/format.h>
#include <minizip/unzip.h>

#include <algorithm>

#include "base/error.h"
#include "tensor/files/npy.h"

namespace nngauge {
namespace {

constexpr std::size_t max_arrays = 4096;
constexpr std::size_t always_unpacked_bytes = std::size_t{256} << 20;
constexpr std::size_t max_ratio = 200;

struct Cursor {
  std::string_view bytes;
  std::size_t position = 0;
};

// Lets minizip read from memory.
zlib_filefunc64_def memory_functions(Cursor& cursor) {
  zlib_filefunc64_def functions{};
  functions.opaque = &cursor;
  functions.zopen64_file = [](voidpf opaque, const void*, int) { return opaque; };
  functions.zread_file = [](voidpf, voidpf stream, void* buffer, uLong size) -> uLong {
    auto& at = *static_cast<Cursor*>(stream);
    const std::size_t count = at.bytes.copy(static_cast<char*>(buffer), size, at.position);
    at.position += count;
    return count;
  };
  functions.ztell64_file = [](voidpf, voidpf stream) -> ZPOS64_T {
    return static_cast<Cursor*>(stream)->position;
  };
  functions.zseek64_file = [](voidpf, voidpf stream, ZPOS64_T offset, int origin) -> long {
    auto& at = *static_cast<Cursor*>(stream);
    if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += at.position;
    if (origin == ZLIB_FILEFUNC_SEEK_END) offset += at.bytes.size();
    if (offset > at.bytes.size()) return -1;
    at.position = offset;
    return 0;
  };
  functions.zclose_file = [](voidpf, voidpf) { return 0; };
  functions.zerror_file = [](voidpf, voidpf) { return 0; };
  return functions;
}

void require(bool condition) {
  if (!condition) fail("it is no zip archive, or a damaged one. Save it again with numpy.savez");
}

struct Member {
  std::string name;
  std::size_t size = 0;
  unz64_file_pos position{};
};

std::vector<Member> list_members(unzFile archive, std::size_t limit_bytes) {
  std::vector<Member> members;
  std::size_t left = limit_bytes;
  for (int status = unzGoToFirstFile(archive); status != UNZ_END_OF_LIST_OF_FILE;
       status = unzGoToNextFile(archive)) {
    require(status == UNZ_OK);
    if (members.size() == max_arrays) fail("it holds more than {} arrays", max_arrays);
    unz_file_info64 info{};
    require(unzGetCurrentFileInfo64(archive, &info, nullptr, 0, nullptr, 0, nullptr, 0) == UNZ_OK);
    if (info.uncompressed_size > left) {
      fail("it would unpack to more than {} MiB. Save it with numpy.savez, without compression",
           limit_bytes >> 20);
    }
    left -= info.uncompressed_size;
    Member member{std::string(info.size_filename, '\0'), info.uncompressed_size};
    require(unzGetCurrentFileInfo64(archive, nullptr, member.name.data(), member.name.size(),
                                    nullptr, 0, nullptr, 0) == UNZ_OK &&
            unzGetFilePos64(archive, &member.position) == UNZ_OK);
    members.push_back(std::move(member));
  }
  return members;
}

Bytes unpack(unzFile archive, const Member& member) {
  require(unzGoToFilePos64(archive, &member.position) == UNZ_OK &&
          unzOpenCurrentFile(archive) == UNZ_OK);
  std::vector<std::byte> content(member.size);
  for (std::size_t done = 0; done < content.size();) {
    const auto step = static_cast<unsigned>(std::min<std::size_t>(content.size() - done, 1 << 30));
    const int count = unzReadCurrentFile(archive, content.data() + done, step);
    require(count > 0);
    done += static_cast<std::size_t>(count);
  }
  require(unzCloseCurrentFile(archive) == UNZ_OK);  // Checks the CRC.
  return Bytes::own(std::move(content));
}

}  // namespace

std::vector<Tensor> parse_npz(const Bytes& bytes) {
  Cursor cursor{bytes.text()};
  zlib_filefunc64_def functions = memory_functions(cursor);
  const std::unique_ptr<void, int (*)(unzFile)> archive(unzOpen2_64("", &functions), unzClose);
  require(archive != nullptr);
  const std::size_t limit_bytes = std::max(always_unpacked_bytes, max_ratio * bytes.size());
  std::vector<Tensor> tensors;
  for (const Member& member : list_members(archive.get(), limit_bytes)) {
    std::string_view name = member.name;
    if (name.ends_with(".npy")) name.remove_suffix(4);
    try {
      tensors.push_back(parse_npy(unpack(archive.get(), member)));
    } catch (const UserError& error) {
      fail("array {:?}: {}", name, error.what());
    }
    tensors.back().info.name = name;
  }
  if (tensors.empty()) fail("it holds no array");
  return tensors;
}

}  // namespace nngauge
