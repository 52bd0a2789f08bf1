nngauge_library(backend USES tensor os)
set_source_files_properties(plugins.cpp PROPERTIES COMPILE_DEFINITIONS "PLATFORM=\"${NNGAUGE_PLATFORM}\"")
