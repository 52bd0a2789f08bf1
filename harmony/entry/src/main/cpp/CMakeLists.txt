cmake_minimum_required(VERSION 3.25)
project(entry LANGUAGES C CXX)

cmake_path(SET checkout NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../../../../..")
set(NNGAUGE_CACHE "${checkout}/harmony/third_party" CACHE PATH "The folder that `make harmony` filled")
if(NOT EXISTS "${NNGAUGE_CACHE}/sources")
  message(FATAL_ERROR "Run `make harmony` in ${checkout} first, on Linux or in WSL2.")
endif()
# hdc needs a debug-signed app, and its figures must not be those of unoptimised code.
set(CMAKE_C_FLAGS_DEBUG "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_DEBUG "-O2 -DNDEBUG")
add_subdirectory("${checkout}" core EXCLUDE_FROM_ALL)

add_library(entry SHARED module.cpp)
target_compile_features(entry PRIVATE cxx_std_20)
target_link_libraries(entry PRIVATE nngauge_app nngauge_warnings libace_napi.z.so)
get_property(plugins GLOBAL PROPERTY NNGAUGE_PLUGINS)
add_dependencies(entry ${plugins})

# The HAP takes the optional runtimes from the same folder as the plug-ins.
file(GLOB libraries "${NNGAUGE_RUNTIMES}/*/lib/*.so" "${NNGAUGE_RUNTIMES}/*/lib/*.so.*")
if(libraries AND CMAKE_LIBRARY_OUTPUT_DIRECTORY)
  foreach(library IN LISTS libraries)
    configure_file("${library}" "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}" COPYONLY)
  endforeach()
endif()
