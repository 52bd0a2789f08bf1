nngauge_library(service USES base conclusion inputs jobs measure models os remote result tasks
  LIBRARIES tomlplusplus)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS "VERSION=\"${PROJECT_VERSION}\"")
