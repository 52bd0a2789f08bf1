nngauge_library(service USES accuracy base conclusion inputs jobs measure models os remote)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS "VERSION=\"${PROJECT_VERSION}\"")
