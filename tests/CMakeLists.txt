set(NNGAUGE_TEST_PYTHON "${NNGAUGE_CACHE}/test-python/bin/python")
set(NNGAUGE_TEST_MODELS "${PROJECT_BINARY_DIR}/test-models")
# Converters run on the host alone.
if(CMAKE_CROSSCOMPILING)
  set(NNGAUGE_TEST_MODELS "${PROJECT_SOURCE_DIR}/build/test-models")
endif()

add_library(test_support STATIC EXCLUDE_FROM_ALL support/main.cpp support/paths.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC gtest nngauge_base nngauge_warnings)
# Tests take far longer to optimise than to run.
target_compile_options(test_support PUBLIC -O0)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";TEST_MODELS=\"${NNGAUGE_TEST_MODELS}\"")

# The target `tests` builds all that the tests need.
add_custom_target(tests)

# nngauge_test(<name> USES <our folders>) makes <name>_test from the folder's *_test.cpp files.
function(nngauge_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;SOURCES")
  if(NOT arg_SOURCES)
    file(GLOB arg_SOURCES CONFIGURE_DEPENDS *_test.cpp)
  endif()
  list(TRANSFORM arg_USES PREPEND nngauge_)
  add_executable(${name}_test EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE test_support ${arg_USES})
  # Beside nngauge, so that it finds the same plug-ins.
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  add_dependencies(tests ${name}_test)
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

nngauge_add_folders(.)
