add_executable(nngauge-agent main.cpp)
target_link_libraries(nngauge-agent PRIVATE nngauge_agent nngauge_warnings)
set_target_properties(nngauge-agent PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${NNGAUGE_AGENT_DIR}")
