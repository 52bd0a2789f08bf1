# Libraries that pose as releases which our own declarations do not fit. Each has a folder that only
# tests put on the library path.
function(other_release folder name source)
  add_library(release_${folder} SHARED EXCLUDE_FROM_ALL ${source})
  target_compile_definitions(release_${folder} PRIVATE ${ARGN})
  set_target_properties(release_${folder} PROPERTIES CXX_VISIBILITY_PRESET default
    OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test-plugins/${folder}")
  add_dependencies(tests release_${folder})
endfunction()

if(TARGET tflite_engine)
  other_release(litert_older LiteRt litert.cpp TABLE_SIZE=0)
  other_release(litert_newer LiteRt litert.cpp TABLE_SIZE=169)
  # The plug-in asks for LiteRT's symbols by this version.
  file(CONFIGURE OUTPUT litert.map CONTENT "VERS_1.0 { global: *; };\n")
  foreach(target IN ITEMS release_litert_older release_litert_newer)
    target_link_options(${target} PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/litert.map")
  endforeach()
endif()
if(TARGET mnn_no_python)
  other_release(mnn_newer MNN mnn.cpp)
endif()
