# Takes the place of the mnn plug-in, in a folder that only tests load.
add_library(scripted_plugin MODULE EXCLUDE_FROM_ALL plugin.cpp)
target_include_directories(scripted_plugin PRIVATE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(scripted_plugin PRIVATE nngauge_warnings)
target_compile_options(scripted_plugin PRIVATE -O0)
set_target_properties(scripted_plugin PROPERTIES
  OUTPUT_NAME nngauge_mnn LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test-plugins/scripted")
add_dependencies(tests scripted_plugin)
