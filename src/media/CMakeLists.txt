nngauge_library(media USES base LIBRARIES turbojpeg)
# stb copies the zero bytes of an empty PNG chunk to a null pointer.
# Resizing needs the vector instructions that only -O3 gives its loops.
set_source_files_properties(image.cpp PROPERTIES COMPILE_OPTIONS "-fno-sanitize=nonnull-attribute;-O3")
