file(GLOB files CONFIGURE_DEPENDS *.cpp)
add_executable(nngauge ${files})
target_link_libraries(nngauge PRIVATE nngauge_serve nngauge_warnings)
set_target_properties(nngauge PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
# CLI11 takes long to optimise, and runs once.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
