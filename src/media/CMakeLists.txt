nngauge_library(media USES base LIBRARIES miniaudio resampler turbojpeg webp)
# stb copies the zero bytes of an empty PNG chunk to a null pointer.
set_source_files_properties(decode.cpp PROPERTIES COMPILE_OPTIONS "-fno-sanitize=nonnull-attribute;-O3")
# At -O2, gcc gives no vector instructions to a loop of unknown length.
set_source_files_properties(sound.cpp PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=cheap>")
# Resizing needs the vector instructions that only -O3 gives its loops.
set_source_files_properties(image.cpp PROPERTIES COMPILE_OPTIONS -O3)
