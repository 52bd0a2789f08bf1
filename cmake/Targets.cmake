# How a folder becomes a target. Every .cpp file in the folder belongs to it.
set(NNGAUGE_PLUGIN_DIR "${PROJECT_BINARY_DIR}/lib/nngauge")
# DevEco Studio packs the shared objects that it finds in the folder that it names.
if(CMAKE_LIBRARY_OUTPUT_DIRECTORY)
  set(NNGAUGE_PLUGIN_DIR "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
endif()

add_library(nngauge_warnings INTERFACE)
target_compile_options(nngauge_warnings INTERFACE
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers)

function(nngauge_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS "${parent}/*/CMakeLists.txt")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

# nngauge_library(<folder> [NO_HOT_LOOPS] [USES <our folders>] [LIBRARIES <other people's>])
# A folder with no hot loops gets -O1 in place of -O2, which compiles a quarter faster.
function(nngauge_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NO_HOT_LOOPS" "" "USES;LIBRARIES")
  if(arg_NO_HOT_LOOPS)
    # The app's debug build has the flags of a release.
    foreach(variable IN ITEMS CMAKE_CXX_FLAGS_RELEASE CMAKE_CXX_FLAGS_DEBUG)
      string(REPLACE -O2 -O1 flags "${${variable}}")
      set(${variable} "${flags}" PARENT_SCOPE)
    endforeach()
  endif()
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp)
  list(FILTER files EXCLUDE REGEX "/main\\.cpp$")
  # No header that other folders include names formats/, so its include path is not passed on.
  if(formats IN_LIST arg_USES)
    list(REMOVE_ITEM arg_USES formats)
    list(APPEND arg_LIBRARIES nngauge_formats)
  endif()
  list(TRANSFORM arg_USES PREPEND nngauge_)
  add_library(nngauge_${name} STATIC ${files})
  target_include_directories(nngauge_${name} PUBLIC
    "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(nngauge_${name}
    PUBLIC ${arg_USES} fmt header_libraries
    PRIVATE ${arg_LIBRARIES} nngauge_warnings)
endfunction()

# A program that is the folder's library and a main.cpp.
function(nngauge_program name folder main directory)
  add_executable(${name} ${main})
  target_link_libraries(${name} PRIVATE nngauge_${folder} nngauge_warnings)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${directory}")
endfunction()

# nngauge_plugin(<backend> [SOURCES <files>]) makes the target nngauge_backend_<backend>.
# It sees the plug-in interface, formats/ and the header-only libraries, and nothing of the core.
function(nngauge_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES")
  if(NOT arg_SOURCES)
    file(GLOB arg_SOURCES CONFIGURE_DEPENDS *.cpp)
  endif()
  add_library(nngauge_backend_${name} MODULE ${arg_SOURCES})
  target_include_directories(nngauge_backend_${name} PRIVATE "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(nngauge_backend_${name} PRIVATE nngauge_formats nngauge_warnings)
  set_target_properties(nngauge_backend_${name} PROPERTIES
    OUTPUT_NAME nngauge_${name} LIBRARY_OUTPUT_DIRECTORY "${NNGAUGE_PLUGIN_DIR}")
  set_property(GLOBAL APPEND PROPERTY NNGAUGE_PLUGINS nngauge_backend_${name})
  file(REMOVE "${NNGAUGE_PLUGIN_DIR}/${name}.unavailable")
endfunction()

# Declares NNGAUGE_<BACKEND>_ROOT, through which a user's own SDK serves, and sets `root` to it.
macro(nngauge_runtime_root name)
  string(TOUPPER "NNGAUGE_${name}_ROOT" root_variable)
  set(${root_variable} "${NNGAUGE_RUNTIMES}/${name}" CACHE PATH "Where the ${name} SDK is")
  set(root "${${root_variable}}")
  if(NNGAUGE_FETCHED_RUNTIMES AND root STREQUAL "${NNGAUGE_RUNTIMES}/${name}" AND NOT EXISTS "${root}")
    set(root "${NNGAUGE_FETCHED_RUNTIMES}/${name}")
  endif()
  # What `make gpu` has installed serves the CPU too.
  if(root STREQUAL "${NNGAUGE_CACHE}/runtimes/${name}" AND EXISTS "${NNGAUGE_CACHE}/runtimes-gpu/${name}/.recipe")
    set(root "${NNGAUGE_CACHE}/runtimes-gpu/${name}")
  endif()
  set_property(GLOBAL PROPERTY NNGAUGE_ROOT_OF_${name} "${root}")
endmacro()

# In place of nngauge_plugin where the runtime is missing: leaves the reason for nngauge to show.
function(nngauge_unavailable name)
  set(reason "its library was not in ${root} when nngauge was built")
  if(EXISTS "${root}.unavailable")
    file(READ "${root}.unavailable" reason)
  endif()
  message(STATUS "The ${name} backend is left out: ${reason}")
  file(REMOVE_RECURSE "${NNGAUGE_PLUGIN_DIR}/libnngauge_${name}.so" "${NNGAUGE_AGENT_DIR}/${name}")
  file(WRITE "${NNGAUGE_PLUGIN_DIR}/${name}.unavailable" "${reason}")
endfunction()
