# They link only with the preset `fuzz`; other presets list them for the linters.
add_custom_target(fuzzers)
foreach(name IN ITEMS tensor om profile)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE nngauge_graph nngauge_media nngauge_profile nngauge_warnings)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
