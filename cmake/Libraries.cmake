# Other people's libraries. They are compiled here, statically, so that any toolchain can build them.
set(sources "${NNGAUGE_CACHE}/sources")
find_package(Threads REQUIRED)

# CLI11, fast_float, FlatBuffers, FP16, nlohmann/json, protozero, stb, toml++ and UTF8-CPP.
add_library(header_libraries INTERFACE)
target_include_directories(header_libraries SYSTEM INTERFACE "${sources}/usr/include")

function(third_party name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;INCLUDE")
  file(GLOB files ${arg_SOURCES})
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${files})
  target_include_directories(${name} SYSTEM PUBLIC ${arg_INCLUDE})
  target_compile_options(${name} PRIVATE -w)
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

third_party(fmt SOURCES "${sources}/fmtlib/src/format.cc" INCLUDE "${sources}/fmtlib/include")

set(hwy "${sources}/highway/hwy")
third_party(highway INCLUDE "${sources}/highway"
  SOURCES "${hwy}/aligned_allocator.cc" "${hwy}/per_target.cc" "${hwy}/print.cc" "${hwy}/targets.cc")

set(seven_zip "${sources}/7zip/C")
third_party(sha2 INCLUDE "${seven_zip}"
  SOURCES "${seven_zip}/CpuArch.c" "${seven_zip}/Sha256.c" "${seven_zip}/Sha256Opt.c")

third_party(utf8proc SOURCES "${sources}/utf8proc/utf8proc.c" INCLUDE "${sources}/utf8proc")
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)

third_party(zlib SOURCES "${sources}/zlib/*.c" INCLUDE "${sources}/zlib")
target_compile_definitions(zlib PRIVATE HAVE_UNISTD_H)

set(bundled "${sources}/libxlsxwriter/third_party")
third_party(minizip INCLUDE "${bundled}"
  SOURCES "${bundled}/minizip/ioapi.c" "${bundled}/minizip/unzip.c" "${bundled}/minizip/zip.c")
target_compile_definitions(minizip PRIVATE NOCRYPT NOUNCRYPT)
target_link_libraries(minizip PUBLIC zlib)

third_party(xlsxwriter INCLUDE "${sources}/libxlsxwriter/include"
  SOURCES "${sources}/libxlsxwriter/src/*.c" "${bundled}/dtoa/*.c" "${bundled}/tmpfileplus/*.c")
# It must use its own dtoa, because printf writes a decimal comma in some locales.
target_compile_definitions(xlsxwriter PRIVATE USE_DTOA_LIBRARY USE_NO_MD5)
target_link_libraries(xlsxwriter PUBLIC minizip)

# libjpeg-turbo's own CMake project cannot be a subdirectory, so its files are listed here. Without
# its assembly code, as on devices, it gives the same pixels more slowly.
block()
  set(jpeg "${sources}/libjpeg-turbo")
  set(VERSION 2.1)
  set(LIBJPEG_TURBO_VERSION_NUMBER 2001000)
  set(JPEG_LIB_VERSION 62)
  set(BITS_IN_JSAMPLE 8)
  set(INLINE inline)
  set(THREAD_LOCAL __thread)
  set(SIZE_T ${CMAKE_SIZEOF_VOID_P})
  find_program(NNGAUGE_NASM nasm)
  if(NNGAUGE_NASM AND NNGAUGE_PLATFORM STREQUAL "linux-x86_64")
    set(WITH_SIMD 1)
  endif()
  foreach(header IN ITEMS jconfig jconfigint jversion)
    configure_file("${jpeg}/${header}.h.in" jpeg/${header}.h)
  endforeach()
  file(GLOB files "${jpeg}/j*.c" "${jpeg}/turbojpeg.c" "${jpeg}/transupp.c" "${jpeg}/[rw][dr][bp][mp][pm].c")
  # Leaves out the programs, arithmetic coding, and the files that other files include.
  list(FILTER files EXCLUDE REGEX "(tran|test|arith|aricom|ext|565|stdhuff)\\.c$")
  third_party(turbojpeg SOURCES ${files} INCLUDE "${jpeg}" "${PROJECT_BINARY_DIR}/jpeg")
  if(WITH_SIMD)
    set(simd "${jpeg}/simd/x86_64")
    set_source_files_properties("${jpeg}/jsimd_none.c" PROPERTIES HEADER_FILE_ONLY ON)
    target_sources(turbojpeg PRIVATE "${simd}/jsimd.c")
    file(GLOB files RELATIVE "${simd}" "${simd}/*.asm")
    list(FILTER files EXCLUDE REGEX "ext-")
    foreach(file IN LISTS files)
      set(object "${PROJECT_BINARY_DIR}/jpeg/${file}.o")
      add_custom_command(OUTPUT "${object}" DEPENDS "${simd}/${file}" COMMENT "Assembling ${file}"
        COMMAND "${NNGAUGE_NASM}" -f elf64 -DELF -D__x86_64__ -DPIC "-I${jpeg}/simd/nasm/" "-I${simd}/"
          -o "${object}" "${simd}/${file}")
      target_sources(turbojpeg PRIVATE "${object}")
    endforeach()
  endif()
  target_compile_definitions(turbojpeg PRIVATE BMP_SUPPORTED PPM_SUPPORTED)
endblock()

# The decoder alone. The files for other processors compile to nothing.
block()
  set(webp "${sources}/libwebp/src")
  set(kernels alpha_processing cpu dec filters lossless rescaler upsampling yuv)
  list(TRANSFORM kernels REPLACE ".+" "${webp}/dsp/\\0*.c")
  file(GLOB files "${webp}/dec/*.c" "${webp}/utils/*.c" ${kernels})
  list(FILTER files EXCLUDE REGEX "(_enc[^/]*|_writer_utils|quant_levels_utils|_mips[^/]*|_msa)\\.c$")
  third_party(webp SOURCES ${files} INCLUDE "${webp}")
  target_include_directories(webp PRIVATE "${sources}/libwebp")
endblock()

# Its readers of WAV and FLAC alone, which src/media/sound.cpp compiles.
add_library(miniaudio INTERFACE)
target_include_directories(miniaudio SYSTEM INTERFACE "${sources}/miniaudio")
foreach(part IN ITEMS DEVICE_IO THREADING ENGINE NODE_GRAPH RESOURCE_MANAGER GENERATION MP3 RUNTIME_LINKING)
  target_compile_definitions(miniaudio INTERFACE MA_NO_${part})
endforeach()

third_party(resampler SOURCES "${sources}/speexdsp/libspeexdsp/resample.c"
  INCLUDE "${sources}/speexdsp/include/speex")
target_compile_definitions(resampler PUBLIC OUTSIDE_SPEEX RANDOM_PREFIX=nngauge FLOATING_POINT)
# Its sums get vector instructions only if they may be taken in any order.
target_compile_options(resampler PRIVATE -O3 -fassociative-math -fno-signed-zeros -fno-trapping-math)

add_library(httplib INTERFACE)
target_include_directories(httplib SYSTEM INTERFACE "${sources}/cpp-httplib")
target_link_libraries(httplib INTERFACE Threads::Threads)

set(gtest "${sources}/usr/src/googletest")
third_party(gtest
  SOURCES "${gtest}/googletest/src/gtest-all.cc" "${gtest}/googlemock/src/gmock-all.cc"
  INCLUDE "${gtest}/googletest/include" "${gtest}/googlemock/include")
target_include_directories(gtest PRIVATE "${gtest}/googletest" "${gtest}/googlemock")
target_compile_options(gtest PRIVATE -O0)

target_link_libraries(gtest PUBLIC Threads::Threads)
# Debian's build of RapidCheck serves x86-64 alone.
if(NOT CMAKE_CROSSCOMPILING AND NNGAUGE_PLATFORM STREQUAL "linux-x86_64")
  file(GLOB rapidcheck "${sources}/usr/lib/*/librapidcheck.a")
  target_link_libraries(gtest PUBLIC ${rapidcheck})
  target_compile_definitions(gtest INTERFACE NNGAUGE_PROPERTY_TESTS)
endif()
