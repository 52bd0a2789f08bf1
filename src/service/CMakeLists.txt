nngauge_library(service NO_HOT_LOOPS USES base conclusion inputs jobs measure models os remote result tasks)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS "VERSION=\"${PROJECT_VERSION}\"")
# It undefines NDEBUG for toml++.
set_source_files_properties(project/file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
