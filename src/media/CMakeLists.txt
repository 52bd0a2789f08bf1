nngauge_library(media USES base LIBRARIES turbojpeg)
# stb copies the zero bytes of an empty PNG chunk to a null pointer.
set_source_files_properties(image.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=nonnull-attribute)
