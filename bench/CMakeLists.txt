# The target `benchmarks`: what overhead.py, gpu.py and stream.py run.
add_executable(bench_turns EXCLUDE_FROM_ALL turns.cpp)
target_link_libraries(bench_turns PRIVATE nngauge_benchmark nngauge_warnings)
# Beside nngauge, so that it finds the same plug-ins.
set_target_properties(bench_turns PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_library(idle_plugin MODULE EXCLUDE_FROM_ALL idle.cpp)
target_include_directories(idle_plugin PRIVATE "${PROJECT_SOURCE_DIR}/include")
set_target_properties(idle_plugin PROPERTIES OUTPUT_NAME nngauge_mnn)

add_custom_target(benchmarks)
add_dependencies(benchmarks bench_turns idle_plugin)

# A bare loop is linked to its runtime as the target `like` is, and to nothing of ours.
function(bare_loop backend like)
  if(NOT TARGET ${like})
    return()
  endif()
  add_executable(bare_${backend} EXCLUDE_FROM_ALL
    ${ARGN} bare/${backend}.cpp "${PROJECT_SOURCE_DIR}/src/os/denormals.cpp")
  foreach(property IN ITEMS LINK_LIBRARIES LINK_DIRECTORIES COMPILE_DEFINITIONS)
    get_property(values TARGET ${like} PROPERTY ${property})
    list(REMOVE_ITEM values tflite_common)
    set_property(TARGET bare_${backend} PROPERTY ${property} ${values})
  endforeach()
  target_include_directories(bare_${backend} SYSTEM PRIVATE
    "$<TARGET_PROPERTY:${like},INCLUDE_DIRECTORIES>" "${PROJECT_SOURCE_DIR}/src"
    "${PROJECT_SOURCE_DIR}/backends" "${PROJECT_SOURCE_DIR}/include")
  target_link_options(bare_${backend} PRIVATE LINKER:--allow-shlib-undefined)
  add_dependencies(benchmarks bare_${backend})
endfunction()
foreach(backend IN ITEMS ort ncnn mnn mslite)
  bare_loop(${backend} nngauge_backend_${backend} bare/main.cpp)
endforeach()
bare_loop(tflite tflite_engine bare/main.cpp)
bare_loop(stream nngauge_backend_ort)
