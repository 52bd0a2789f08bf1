# nngauge_gather(<plug-in's target> <folder> <stamp> [<more for GatherPlugin.cmake>...]) adds the
# command that makes the stamp, and puts into the folder what the plug-in needs on a device.
function(nngauge_gather plugin folder stamp)
  string(REPLACE nngauge_backend_ "" backend ${plugin})
  get_property(root GLOBAL PROPERTY NNGAUGE_ROOT_OF_${backend})
  get_target_property(linked ${plugin} LINK_LIBRARIES)
  get_property(opened TARGET ${plugin} PROPERTY NNGAUGE_OPENED)
  set(script "${nngauge_SOURCE_DIR}/cmake/GatherPlugin.cmake")
  add_custom_command(OUTPUT "${stamp}" DEPENDS ${plugin} "${script}"
    COMMAND "${CMAKE_COMMAND}" "-DPLUGIN=$<TARGET_FILE:${plugin}>" "-DFOLDER=${folder}"
      "-DROOT=${root}" "-DLINKED=${linked}" "-DOPENED=${opened}"
      "-DTOOLCHAIN=${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES}" "-DCMAKE_OBJDUMP=${CMAKE_OBJDUMP}"
      "-DCROSS=${CMAKE_CROSSCOMPILING}" ${ARGN} -P "${script}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    COMMENT "Gathering the ${backend} backend's libraries" VERBATIM)
endfunction()

# The target `agent`: the program that --on pushes, and beside it a folder for each backend.
add_custom_target(agent ALL)
add_dependencies(agent nngauge-agent)
get_property(plugins GLOBAL PROPERTY NNGAUGE_PLUGINS)
# A process on glibc cannot load a phone's own libraries.
if(NNGAUGE_STANDALONE)
  list(REMOVE_ITEM plugins nngauge_backend_hiai)
endif()
foreach(plugin IN LISTS plugins)
  string(REPLACE nngauge_backend_ "" backend ${plugin})
  set(folder "${NNGAUGE_AGENT_DIR}/${backend}")
  nngauge_gather(${plugin} "${folder}" "${folder}.stamp")
  add_custom_target(agent_${backend} DEPENDS "${folder}.stamp")
  add_dependencies(agent agent_${backend})
endforeach()
