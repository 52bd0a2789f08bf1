nngauge_library(cli NO_HOT_LOOPS USES base conclusion measure models os report serve service)
nngauge_program(nngauge cli main.cpp "${PROJECT_BINARY_DIR}")
# CLI11 takes long to optimise, and runs once.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
