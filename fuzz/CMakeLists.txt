# They link only with the preset `fuzz`; other presets list them for the linters.
add_custom_target(fuzzers)
foreach(name IN ITEMS tensor model om profile)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE nngauge_graph nngauge_media nngauge_profile nngauge_warnings)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endforeach()

# The plug-ins' own readers of model files need no runtime.
set(readers mnn/int8_ends mnn/model mnn/operator_names mslite/codes mslite/parse_mindir
  mslite/parse_ms tflite/model tflite/schema tflite/signatures)
list(TRANSFORM readers REPLACE ".+" "${PROJECT_SOURCE_DIR}/backends/\\0.cpp")
add_library(plugin_readers OBJECT EXCLUDE_FROM_ALL ${readers})
target_include_directories(plugin_readers PUBLIC "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(plugin_readers PUBLIC nngauge_formats)
set_target_properties(plugin_readers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(fuzz_model PRIVATE plugin_readers)
