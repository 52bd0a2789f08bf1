nngauge_library(remote NO_HOT_LOOPS USES base measure os result tensor)
nngauge_program(nngauge-agent remote agent/main.cpp "${NNGAUGE_AGENT_DIR}")
