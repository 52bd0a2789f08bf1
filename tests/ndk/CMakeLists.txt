# The app's Node-API module, for Node; and the libraries that ohos.toolchain.cmake links to.
set(node_headers "${NNGAUGE_CACHE}/node/include/node")
if(CMAKE_CROSSCOMPILING OR NOT EXISTS "${node_headers}")
  return()
endif()
set(module "${PROJECT_SOURCE_DIR}/harmony/entry/src/main/cpp/module.cpp")
add_library(entry_for_node MODULE EXCLUDE_FROM_ALL "${module}")
target_include_directories(entry_for_node SYSTEM PRIVATE include "${node_headers}")
target_link_libraries(entry_for_node PRIVATE nngauge_app nngauge_warnings)
# Beside the plug-ins, as in a HAP.
set_target_properties(entry_for_node PROPERTIES
  OUTPUT_NAME entry LIBRARY_OUTPUT_DIRECTORY "${NNGAUGE_PLUGIN_DIR}")
add_dependencies(tests entry_for_node)

set(doubles "${PROJECT_BINARY_DIR}/test-plugins/ndk")
file(READ "${node_headers}/js_native_api.h" engine_api)
file(READ "${node_headers}/node_api.h" node_api)
string(REGEX MATCHALL "napi_[a-z0-9_]+\\(" calls "${engine_api}${node_api}")
list(REMOVE_DUPLICATES calls)
list(TRANSFORM calls REPLACE ".+" "void \\0void) {}")
list(JOIN calls "\n" definitions)
file(CONFIGURE OUTPUT ace_napi.c CONTENT "${definitions}\n")
add_library(ace_napi.z SHARED EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/ace_napi.c")
set_target_properties(ace_napi.z PROPERTIES
  C_VISIBILITY_PRESET default EXPORT_COMPILE_COMMANDS OFF LIBRARY_OUTPUT_DIRECTORY "${doubles}")
add_dependencies(tests ace_napi.z)
if(TARGET mslite_test_double)
  set_target_properties(mslite_test_double PROPERTIES
    OUTPUT_NAME mindspore_lite_ndk LIBRARY_OUTPUT_DIRECTORY "${doubles}")
endif()
