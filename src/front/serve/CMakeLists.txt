nngauge_library(serve USES base os report service workspace LIBRARIES httplib)
# The HTTP library takes long to optimise, and is never waited for.
set_source_files_properties(serve.cpp PROPERTIES COMPILE_OPTIONS -O0)
