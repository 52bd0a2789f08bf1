nngauge_runtime_root(ort)
# The makers' archives, `cmake --install`, older installs and the Android package, in this order.
find_path(ort_include onnxruntime_cxx_api.h PATHS "${root}"
  PATH_SUFFIXES include include/onnxruntime include/onnxruntime/core/session headers
  NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
find_library(ort_library onnxruntime PATHS "${root}" PATH_SUFFIXES lib lib64 "jni/${ANDROID_ABI}"
  NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
if(NOT ort_include OR NOT ort_library)
  nngauge_unavailable(ort)
  return()
endif()

nngauge_plugin(ort)
target_include_directories(nngauge_backend_ort SYSTEM PRIVATE "${ort_include}")
if(ort_library MATCHES "\\.a$")
  include("${PROJECT_SOURCE_DIR}/cmake/Archives.cmake")
  nngauge_link_archives(nngauge_backend_ort "${root}")
else()
  target_link_libraries(nngauge_backend_ort PRIVATE "${ort_library}")
endif()
