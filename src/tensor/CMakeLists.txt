nngauge_library(tensor USES base formats LIBRARIES minizip zlib Threads::Threads)
# At -O2, gcc leaves the number parser out of line.
set_source_files_properties(files/text.cpp PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-O3;-finline-limit=2000>")
