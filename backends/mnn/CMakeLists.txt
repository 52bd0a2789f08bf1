nngauge_runtime_root(mnn)
file(GLOB sdk_library "${root}/lib*/libMNN.so" "${root}/build/libMNN.so")
file(GLOB archive "${root}/lib*/libMNN.a")
file(GLOB wheel_library "${root}/_mnncengine*.so")

if(sdk_library AND EXISTS "${root}/include/MNN/Interpreter.hpp")
  list(GET sdk_library 0 sdk_library)
  nngauge_plugin(mnn)
  target_include_directories(nngauge_backend_mnn SYSTEM PRIVATE "${root}/include")
  # The Module API is a library of its own, unless MNN was built with MNN_SEP_BUILD=OFF.
  cmake_path(GET sdk_library PARENT_PATH folder)
  file(GLOB express "${folder}/libMNN_Express.so" "${folder}/express/libMNN_Express.so")
  target_link_libraries(nngauge_backend_mnn PRIVATE "${sdk_library}" ${express})
  # So are the GPU's backends. They register themselves, and nothing calls them by name.
  file(GLOB_RECURSE backends "${folder}/libMNN_CL.so" "${folder}/libMNN_Vulkan.so")
  target_link_libraries(nngauge_backend_mnn PRIVATE
    -Wl,--push-state,--no-as-needed ${backends} -Wl,--pop-state)
elseif(archive AND EXISTS "${root}/include/MNN/Interpreter.hpp")
  nngauge_plugin(mnn)
  target_include_directories(nngauge_backend_mnn SYSTEM PRIVATE "${root}/include")
  include("${PROJECT_SOURCE_DIR}/cmake/Archives.cmake")
  nngauge_link_archives(nngauge_backend_mnn "${root}" WHOLE ${archive})
elseif(wheel_library)
  nngauge_plugin(mnn)
  target_compile_definitions(nngauge_backend_mnn PRIVATE NNGAUGE_MNN_WHEEL _GLIBCXX_USE_CXX11_ABI=0)
  # By name, not by path: the module has no soname, and the path would be built in.
  cmake_path(GET wheel_library FILENAME name)
  target_link_directories(nngauge_backend_mnn PRIVATE "${root}")
  target_link_libraries(nngauge_backend_mnn PRIVATE "-l:${name}")

  # The module is a Python extension, but inference calls no Python. Placeholders for the symbols
  # that it imports let it load on a machine that has none.
  execute_process(COMMAND "${CMAKE_NM}" --dynamic --undefined-only "${wheel_library}"
    OUTPUT_VARIABLE imports COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " _?Py[A-Za-z0-9_]+" symbols "${imports}")
  list(TRANSFORM symbols REPLACE ".+"
    "__attribute__((visibility(\"default\"))) void\\0(void) { __builtin_trap(); }")
  string(REPLACE "};" "}\n" placeholders "${symbols}")
  file(CONFIGURE OUTPUT no_python.c CONTENT "${placeholders}\n")
  add_library(mnn_no_python OBJECT "${CMAKE_CURRENT_BINARY_DIR}/no_python.c")
  set_target_properties(mnn_no_python PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(nngauge_backend_mnn PRIVATE mnn_no_python)
else()
  nngauge_unavailable(mnn)
  return()
endif()
target_link_libraries(nngauge_backend_mnn PRIVATE ${CMAKE_DL_LIBS})
# MNN is built without the type information that this check links against.
target_compile_options(nngauge_backend_mnn PRIVATE -fno-sanitize=vptr)
