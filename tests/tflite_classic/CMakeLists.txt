# The tflite plug-in on the classic C API, against a double of that API, in a folder of its own.
if(NOT TARGET tflite_engine)
  return()
endif()
get_target_property(api tflite_engine TFLITE_API)
if(NOT api STREQUAL "litert")
  return()
endif()
set(backend "${PROJECT_SOURCE_DIR}/backends/tflite")
set(folder "${PROJECT_BINARY_DIR}/test-plugins/tflite-classic")

add_library(tflite_classic_double SHARED EXCLUDE_FROM_ALL double.cpp)
target_include_directories(tflite_classic_double PUBLIC include PRIVATE "${backend}")
target_link_libraries(tflite_classic_double PRIVATE tflite_common tflite_engine)

add_library(tflite_classic_plugin MODULE EXCLUDE_FROM_ALL "${backend}/classic/engine.cpp")
target_compile_definitions(tflite_classic_plugin PRIVATE NNGAUGE_TFLITE_XNNPACK_HEADER)
target_link_libraries(tflite_classic_plugin PRIVATE tflite_common tflite_classic_double)
set_target_properties(tflite_classic_plugin PROPERTIES
  OUTPUT_NAME nngauge_tflite LIBRARY_OUTPUT_DIRECTORY "${folder}")
add_dependencies(tests tflite_classic_plugin)

add_test(NAME conformance_tflite_classic COMMAND conformance_test --gtest_filter=*/tflite)
set_tests_properties(conformance_tflite_classic PROPERTIES
  ENVIRONMENT "NNGAUGE_PLUGIN_DIR=${folder}" FAIL_REGULAR_EXPRESSION SKIPPED)
