nngauge_library(backend USES base os result tensor)
set_source_files_properties(plugins.cpp PROPERTIES COMPILE_DEFINITIONS "PLATFORM=\"${NNGAUGE_PLATFORM}\"")
