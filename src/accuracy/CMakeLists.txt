nngauge_library(accuracy USES base os result tensor LIBRARIES highway Threads::Threads)
# Unoptimised, each vector instruction is a call, and a debug build is too slow to use.
set_source_files_properties(kernel.cpp PROPERTIES COMPILE_OPTIONS -O2)
