# Stands in for the HarmonyOS NDK's file: its compiler, C++ library, linker flags, variables and
# confined searches, but on this machine's glibc. The NDK's own libraries are doubles.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(OHOS ON)
set(CMAKE_C_COMPILER clang-15)
set(CMAKE_CXX_COMPILER clang++-15)
set(CMAKE_C_FLAGS_INIT -D__OHOS__)
set(CMAKE_CXX_FLAGS_INIT "-D__OHOS__ -stdlib=libc++")
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/include"
  "${CMAKE_CURRENT_LIST_DIR}/../mslite_ndk/include" "$ENV{NNGAUGE_CACHE}/node/include/node")

cmake_path(SET doubles NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../build/test-plugins/ndk")
set(CMAKE_EXE_LINKER_FLAGS_INIT -fuse-ld=lld-15)
foreach(kind IN ITEMS SHARED MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT
    "-fuse-ld=lld-15 -Wl,--no-undefined,--fatal-warnings -L${doubles} -Wl,-rpath,${doubles}")
endforeach()

set(CMAKE_FIND_ROOT_PATH "${doubles}")
foreach(kind IN ITEMS LIBRARY INCLUDE PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
