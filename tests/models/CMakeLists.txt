# The target test_models_<backend>, for each backend that was built.
if(CMAKE_CROSSCOMPILING)
  return()
endif()
get_property(plugins GLOBAL PROPERTY NNGAUGE_PLUGINS)
add_custom_target(test_models)
foreach(plugin IN LISTS plugins)
  string(REPLACE nngauge_backend_ "" backend ${plugin})
  file(GLOB scripts CONFIGURE_DEPENDS ${backend}*.py)
  if(NOT scripts)
    continue()
  endif()
  set(stamp "${NNGAUGE_TEST_MODELS}/${backend}.stamp")
  add_custom_command(OUTPUT "${stamp}"
    COMMAND "${CMAKE_COMMAND}" -E env "NNGAUGE_BUILD=${PROJECT_BINARY_DIR}"
      "${NNGAUGE_TEST_PYTHON}" -B -m tests.models ${backend} "${NNGAUGE_TEST_MODELS}/${backend}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS ${scripts} networks.py
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMENT "Writing the test models for ${backend}")
  add_custom_target(test_models_${backend} DEPENDS "${stamp}")
  add_dependencies(test_models_${backend} ${plugin})
  add_dependencies(test_models test_models_${backend})
endforeach()
add_dependencies(tests test_models)
