nngauge_library(service USES jobs remote report)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS "VERSION=\"${PROJECT_VERSION}\"")
