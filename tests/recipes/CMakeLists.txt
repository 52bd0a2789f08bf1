# Apps that are built around the recipes which the plug-ins give to `tune`. test_recipes.py runs them.
# ONNX Runtime and ncnn have their own headers here. MNN's library is real, but its declarations are
# ours. The C APIs of TFLite and MindSpore Lite are the tests' doubles. CANN Kit has no headers here.
if(CMAKE_CROSSCOMPILING OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()
set(folder "${PROJECT_BINARY_DIR}/test-recipes")

add_executable(write_recipe EXCLUDE_FROM_ALL write_recipe.cpp)
target_link_libraries(write_recipe PRIVATE nngauge_backend nngauge_warnings)
target_compile_options(write_recipe PRIVATE -O0)
# Beside nngauge, so that it finds the same plug-ins.
set_target_properties(write_recipe PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# recipe_apps(<backend> <variants> <libraries>...). A variant is `plain`, `tuned` or `npu`. The apps'
# sources end in .in, because they compile only once a recipe has been written.
function(recipe_apps backend variants)
  configure_file(${backend}.cpp.in ${backend}.cpp COPYONLY)
  foreach(variant IN LISTS variants)
    set(app recipe_${backend}_${variant})
    set(recipe "${folder}/${backend}_${variant}.txt")
    add_custom_command(OUTPUT "${recipe}" COMMAND write_recipe ${backend} ${variant} "${recipe}"
      DEPENDS write_recipe nngauge_backend_${backend})
    add_executable(${app} EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/${backend}.cpp" "${recipe}")
    set(plugin nngauge_backend_${backend})
    target_include_directories(${app} PRIVATE . "${PROJECT_SOURCE_DIR}/backends"
      "${PROJECT_SOURCE_DIR}/tests/mslite_ndk/include")
    target_include_directories(${app} SYSTEM PRIVATE $<TARGET_PROPERTY:${plugin},INCLUDE_DIRECTORIES>)
    target_compile_definitions(${app} PRIVATE "RECIPE=\"${recipe}\""
      $<TARGET_PROPERTY:${plugin},COMPILE_DEFINITIONS>)
    target_compile_options(${app} PRIVATE -O0 -Werror)
    target_link_directories(${app} PRIVATE $<TARGET_PROPERTY:${plugin},LINK_DIRECTORIES>)
    target_link_options(${app} PRIVATE $<TARGET_PROPERTY:${plugin},LINK_OPTIONS>)
    target_link_libraries(${app} PRIVATE nngauge_warnings ${ARGN})
    set_target_properties(${app} PROPERTIES EXPORT_COMPILE_COMMANDS OFF
      OUTPUT_NAME ${backend}_${variant} RUNTIME_OUTPUT_DIRECTORY "${folder}")
    add_dependencies(tests ${app})
  endforeach()
endfunction()

foreach(backend IN ITEMS ort ncnn mnn)
  if(TARGET nngauge_backend_${backend})
    get_target_property(libraries nngauge_backend_${backend} LINK_LIBRARIES)
    recipe_apps(${backend} "plain;tuned" ${libraries})
  endif()
endforeach()
if(TARGET tflite_engine)
  get_target_property(api tflite_engine TFLITE_API)
  if(api STREQUAL "litert")
    recipe_apps(tflite "plain;tuned" tflite_classic_double)
  endif()
endif()
if(TARGET mslite_converter)
  recipe_apps(mslite "plain;tuned;npu" mslite_test_double)
endif()
