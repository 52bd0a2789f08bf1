# The files in this folder serve both of MindSpore Lite's APIs: the C one of the HarmonyOS NDK
# (ndk/), and the C++ one of the wheel or of an SDK (desktop/).
nngauge_runtime_root(mslite)
file(GLOB common CONFIGURE_DEPENDS *.cpp)
if(OHOS)
  file(GLOB ndk CONFIGURE_DEPENDS ndk/*.cpp)
  nngauge_plugin(mslite SOURCES ${common} ${ndk})
  target_link_libraries(nngauge_backend_mslite PRIVATE mindspore_lite_ndk ${CMAKE_DL_LIBS})
  return()
endif()

set(search PATHS "${root}" "${root}/mindspore_lite" "${root}/runtime"
  NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
find_path(mslite_home include/api/model.h ${search})
find_library(mslite_library NAMES mindspore_converter mindspore-lite PATH_SUFFIXES lib ${search})
# The wheel's C++ API is in terms of libstdc++.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__GLIBCXX__ cstddef NNGAUGE_HAS_LIBSTDCXX)
if(mslite_library MATCHES "converter[^/]*$" AND NOT NNGAUGE_HAS_LIBSTDCXX)
  unset(mslite_library)
endif()
if(NOT mslite_home OR NOT mslite_library)
  nngauge_unavailable(mslite)
  return()
endif()

cmake_path(GET mslite_library PARENT_PATH libraries)
add_library(mslite_runtime INTERFACE)
target_include_directories(mslite_runtime SYSTEM INTERFACE "${mslite_home}")
target_link_libraries(mslite_runtime INTERFACE "${mslite_library}")
# The old kind of rpath also serves the libraries that these need, which have none of their own.
target_link_options(mslite_runtime INTERFACE "LINKER:--disable-new-dtags,-rpath,${libraries}"
  "LINKER:-rpath-link,${libraries}")

if(mslite_library MATCHES "mindspore-lite[^/]*$")
  # Callbacks pass std::string, so the plug-in must have the library's kind of it.
  file(STRINGS "${mslite_library}" old_strings REGEX "^_ZNSs" LIMIT_COUNT 1)
  if(old_strings)
    target_compile_definitions(mslite_runtime INTERFACE _GLIBCXX_USE_CXX11_ABI=0)
  endif()
  nngauge_plugin(mslite SOURCES ${common} desktop/engine.cpp desktop/runtime_only.cpp)
  target_link_libraries(nngauge_backend_mslite PRIVATE mslite_runtime)
  return()
endif()

# In the wheel, the runtime for devices is inside the converter's library.
target_compile_definitions(mslite_runtime INTERFACE _GLIBCXX_USE_CXX11_ABI=0)
target_link_libraries(mslite_runtime INTERFACE
  "${libraries}/libmindspore_core.so" "${libraries}/libmindspore_glog.so.0" ${CMAKE_DL_LIBS})

add_library(mslite_converter STATIC codes.cpp desktop/converter.cpp desktop/log.cpp)
target_include_directories(mslite_converter PUBLIC "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(mslite_converter PUBLIC mslite_runtime nngauge_warnings)

add_executable(nngauge-ms-convert desktop/convert_main.cpp)
target_link_libraries(nngauge-ms-convert PRIVATE mslite_converter)
set_target_properties(nngauge-ms-convert PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${NNGAUGE_PLUGIN_DIR}")

list(FILTER common EXCLUDE REGEX "/codes\\.cpp$")
nngauge_plugin(mslite SOURCES ${common} desktop/engine.cpp desktop/packed_weights.cpp)
target_link_libraries(nngauge_backend_mslite PRIVATE mslite_converter)
target_compile_definitions(nngauge_backend_mslite PRIVATE NNGAUGE_MSLITE_WHEEL)
add_dependencies(nngauge_backend_mslite nngauge-ms-convert)
