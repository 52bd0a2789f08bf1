# A strict double of NNRt and CANN Kit, in folders that only tests put on the library path:
# `plain`; `old`, a system of API 11 with no profiling; and `asan`, with a sanitized plug-in.
set(folder "${PROJECT_BINARY_DIR}/test-plugins/hiai")
# The sanitizer works neither under qemu, nor with the NDK's --no-undefined, nor beside another.
if(NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  set(asan -fsanitize=address -fno-omit-frame-pointer)
endif()

function(hiai_double variant)
  foreach(name IN ITEMS neural_network_core neural_network_runtime hiai_foundation)
    set(target ${name}_${variant})
    if(name STREQUAL neural_network_core)
      add_library(${target} SHARED EXCLUDE_FROM_ALL state.cpp networks.cpp core.cpp executor.cpp)
    else()
      add_library(${target} SHARED EXCLUDE_FROM_ALL ${name}.cpp)
      target_link_libraries(${target} PRIVATE neural_network_core_${variant})
    endif()
    target_link_libraries(${target} PRIVATE nngauge_warnings)
    target_compile_options(${target} PRIVATE -O0 ${ARGN})
    set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET default
      OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY "${folder}/${variant}")
    if(NOT variant STREQUAL plain)
      set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    endif()
    add_dependencies(tests ${target})
  endforeach()
endfunction()
hiai_double(plain)
hiai_double(old -DAPI_11)
hiai_double(asan ${asan})

file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/backends/hiai/*.cpp")
add_library(hiai_asan_plugin MODULE EXCLUDE_FROM_ALL ${files})
target_include_directories(hiai_asan_plugin PRIVATE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(hiai_asan_plugin PRIVATE nngauge_formats ${CMAKE_DL_LIBS})
target_compile_options(hiai_asan_plugin PRIVATE -O0 ${asan})
set_target_properties(hiai_asan_plugin PROPERTIES EXPORT_COMPILE_COMMANDS OFF
  OUTPUT_NAME nngauge_hiai LIBRARY_OUTPUT_DIRECTORY "${folder}/asan")

nngauge_test(hiai USES backend)
target_link_libraries(hiai_test PRIVATE conformance_suite neural_network_core_asan)
target_link_options(hiai_test PRIVATE ${asan})
add_dependencies(hiai_test hiai_asan_plugin)
set_tests_properties(hiai PROPERTIES ENVIRONMENT
  "NNGAUGE_PLUGIN_DIR=${folder}/asan;LD_LIBRARY_PATH=${folder}/asan;GTEST_FILTER=*/hiai:Hiai.*")
