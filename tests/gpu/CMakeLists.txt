# Two Vulkan drivers that pose as GPUs, in a folder that only tests name.
if(CMAKE_CROSSCOMPILING)
  return()
endif()
foreach(number IN ITEMS 1 2)
  set(name gpu_double_${number})
  set(folder "${PROJECT_BINARY_DIR}/test-plugins/gpu")
  add_library(${name} MODULE EXCLUDE_FROM_ALL driver.cpp)
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/include")
  target_compile_definitions(${name} PRIVATE NUMBER=${number}
    "SWIFTSHADER=\"${NNGAUGE_CACHE}/test-data/libvk_swiftshader.so\"")
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE nngauge_warnings ${CMAKE_DL_LIBS})
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${folder}")
  file(CONFIGURE OUTPUT "${folder}/${number}.json" CONTENT [[
{"file_format_version": "1.0.0", "ICD": {"library_path": "./lib${name}.so", "api_version": "1.3.0"}}
]])
  add_dependencies(tests ${name})
endforeach()
