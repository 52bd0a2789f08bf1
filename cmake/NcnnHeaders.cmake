# Included into ncnn's own build. Each of its 200 files would parse the processor's intrinsics
# again. The objects stay the same, as long as all files have the same flags.
cmake_language(DEFER CALL target_precompile_headers ncnn PRIVATE "${CMAKE_SOURCE_DIR}/src/layer.h")
