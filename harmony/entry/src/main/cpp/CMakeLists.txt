cmake_minimum_required(VERSION 3.25)
project(entry LANGUAGES C CXX)

# The zip holds the core's sources. In a checkout they are one folder up.
cmake_path(SET app NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../../../../")
cmake_path(APPEND app core OUTPUT_VARIABLE core)
if(NOT EXISTS "${core}")
  cmake_path(SET core NORMALIZE "${app}..")
endif()
set(NNGAUGE_CACHE "${app}third_party" CACHE PATH "The folder that `make harmony` filled")
if(NOT EXISTS "${NNGAUGE_CACHE}/sources" OR NOT EXISTS "${core}/CMakeLists.txt")
  message(FATAL_ERROR "${app} is not complete. Run `make harmony` in the checkout, on Linux or in "
    "WSL2, and open what dist/nngauge-harmony.zip holds.")
endif()
# hdc needs a debug-signed app, and its figures must be those of a release.
set(CMAKE_C_FLAGS_DEBUG "${CMAKE_C_FLAGS_RELEASE}")
set(CMAKE_CXX_FLAGS_DEBUG "${CMAKE_CXX_FLAGS_RELEASE}")
add_subdirectory("${core}" core EXCLUDE_FROM_ALL)

add_library(entry SHARED module.cpp)
target_compile_features(entry PRIVATE cxx_std_20)
target_link_libraries(entry PRIVATE nngauge_app nngauge_warnings libace_napi.z.so)
get_property(plugins GLOBAL PROPERTY NNGAUGE_PLUGINS)
add_dependencies(entry ${plugins})

# The HAP takes the runtimes' libraries from the same folder as the plug-ins.
if(CMAKE_LIBRARY_OUTPUT_DIRECTORY)
  foreach(plugin IN LISTS plugins)
    set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${plugin}.stamp")
    nngauge_gather(${plugin} "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}" "${stamp}" -DFOR_APP=ON)
    target_sources(entry PRIVATE "${stamp}")
  endforeach()
endif()
