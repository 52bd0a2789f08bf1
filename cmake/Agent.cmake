# The target `agent`: the program that --on pushes, and beside it a folder for each backend.
add_custom_target(agent ALL)
add_dependencies(agent nngauge-agent)
get_property(plugins GLOBAL PROPERTY NNGAUGE_PLUGINS)
foreach(plugin IN LISTS plugins)
  string(REPLACE nngauge_backend_ "" backend ${plugin})
  set(folder "${NNGAUGE_AGENT_DIR}/${backend}")
  add_custom_command(OUTPUT "${folder}.stamp" DEPENDS ${plugin} cmake/GatherPlugin.cmake
    COMMAND "${CMAKE_COMMAND}" "-DPLUGIN=$<TARGET_FILE:${plugin}>" "-DFOLDER=${folder}"
      "-DCMAKE_OBJDUMP=${CMAKE_OBJDUMP}" "-DCROSS=${CMAKE_CROSSCOMPILING}"
      -P "${PROJECT_SOURCE_DIR}/cmake/GatherPlugin.cmake"
    COMMENT "Gathering the agent's ${backend} backend" VERBATIM)
  target_sources(agent PRIVATE "${folder}.stamp")
endforeach()
