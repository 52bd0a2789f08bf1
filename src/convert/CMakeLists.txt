nngauge_library(convert USES base inputs measure models os result stream tensor)

# The converters are Python packages, and so is the code that drives each of them.
file(GLOB scripts CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/converters/*.py")
add_custom_command(OUTPUT scripts.stamp DEPENDS ${scripts} COMMENT "Copying the converters' scripts"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${NNGAUGE_PLUGIN_DIR}/converters"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${NNGAUGE_PLUGIN_DIR}/converters"
  COMMAND "${CMAKE_COMMAND}" -E copy ${scripts} "${NNGAUGE_PLUGIN_DIR}/converters"
  COMMAND "${CMAKE_COMMAND}" -E touch scripts.stamp)
add_custom_target(converter_scripts ALL DEPENDS scripts.stamp)
