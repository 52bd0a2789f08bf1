# What the stand-ins for the two NDKs share: clang 15 for AArch64 with musl and libc++ 15, and the
# real files' linker flags and confined searches. standin.py writes the files that include it, and
# they set `ndk` to their folder, `compile_flags` and `link_flags`.
set(CMAKE_SYSTEM_VERSION 1)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER clang-15)
set(CMAKE_CXX_COMPILER clang++-15)
set(CMAKE_C_COMPILER_TARGET aarch64-linux-musl)
set(CMAKE_CXX_COMPILER_TARGET aarch64-linux-musl)
set(CMAKE_SYSROOT "${ndk}/sysroot")

# Debian's clang would search this machine's folders too.
set(common "-nostdlibinc -isystem ${ndk}/include -isystem ${CMAKE_SYSROOT}/include")
string(APPEND common " -Qunused-arguments -mno-outline-atomics -D__MUSL__ ${compile_flags}")
set(CMAKE_C_FLAGS_INIT "${common}")
# Zig's libc++ has no __config_site, which would hold these.
string(JOIN " -D_LIBCPP_" settings "" HAS_MUSL_LIBC ABI_VERSION=1 ABI_NAMESPACE=__1
  DISABLE_VISIBILITY_ANNOTATIONS HAS_NO_VENDOR_AVAILABILITY_ANNOTATIONS)
set(CMAKE_CXX_FLAGS_INIT "-stdlib=libc++ -isystem ${CMAKE_SYSROOT}/include/c++/v1 ${settings} ${common}")

foreach(kind IN ITEMS EXE SHARED MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT
    "-fuse-ld=lld-15 --gcc-toolchain=${ndk} ${link_flags} -L${ndk}/lib -Wl,--no-undefined,--fatal-warnings")
endforeach()

set(CMAKE_FIND_ROOT_PATH "${ndk}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind IN ITEMS LIBRARY INCLUDE PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
