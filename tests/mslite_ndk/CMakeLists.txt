# The phone's form of the mslite plug-in. It is compiled with every toolchain; where the wheel is
# there too, it is linked to a double of the NDK's library, in a folder that only tests load.
set(backend "${PROJECT_SOURCE_DIR}/backends/mslite")
file(GLOB files CONFIGURE_DEPENDS "${backend}/*.cpp" "${backend}/ndk/*.cpp")
add_library(mslite_ndk_objects OBJECT EXCLUDE_FROM_ALL ${files})
target_include_directories(mslite_ndk_objects PRIVATE include "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(mslite_ndk_objects PUBLIC nngauge_formats PRIVATE nngauge_warnings)
add_dependencies(tests mslite_ndk_objects)
if(NOT TARGET mslite_converter)
  return()
endif()

add_library(mslite_test_double SHARED EXCLUDE_FROM_ALL context.cpp model.cpp)
target_include_directories(mslite_test_double PRIVATE include "${backend}")
target_link_libraries(mslite_test_double PRIVATE mslite_converter)
set_target_properties(mslite_test_double PROPERTIES SOVERSION 1)

set(plugins "${PROJECT_BINARY_DIR}/test-plugins/mslite_ndk")
add_library(mslite_ndk_plugin MODULE EXCLUDE_FROM_ALL)
target_link_libraries(mslite_ndk_plugin PRIVATE
  mslite_ndk_objects mslite_test_double ${CMAKE_DL_LIBS})
set_target_properties(mslite_ndk_plugin PROPERTIES
  OUTPUT_NAME nngauge_mslite LIBRARY_OUTPUT_DIRECTORY "${plugins}")

nngauge_test(mslite_ndk USES backend)
target_link_libraries(mslite_ndk_test PRIVATE mslite_test_double)
target_link_options(mslite_ndk_test PRIVATE
  $<TARGET_PROPERTY:mslite_runtime,INTERFACE_LINK_OPTIONS>)
target_compile_definitions(mslite_ndk_test PRIVATE "PLUGIN_DIR=\"${plugins}\"")
add_dependencies(mslite_ndk_test mslite_ndk_plugin)

# The C API gives no inner tensors; mslite_ndk_test checks that asking for them is refused.
add_test(NAME mslite_ndk_conformance
  COMMAND conformance_test "--gtest_filter=*/mslite:-*ShowsInnerTensors*")
set_tests_properties(mslite_ndk_conformance PROPERTIES ENVIRONMENT "NNGAUGE_PLUGIN_DIR=${plugins}")
