nngauge_library(convert NO_HOT_LOOPS USES base benchmark inputs measure models os result stream tensor)

# The converters are Python packages, and so is the code that drives each of them.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/converters/*.py")
add_custom_command(OUTPUT scripts.stamp DEPENDS ${scripts} COMMENT "Copying the converters' scripts"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${NNGAUGE_PLUGIN_DIR}/converters"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${PROJECT_SOURCE_DIR}/converters"
    "${NNGAUGE_PLUGIN_DIR}/converters"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${NNGAUGE_PLUGIN_DIR}/converters/__pycache__"
    "${NNGAUGE_PLUGIN_DIR}/converters/quantisers/__pycache__"
    "${NNGAUGE_PLUGIN_DIR}/converters/rewrites/__pycache__"
  COMMAND "${CMAKE_COMMAND}" -E touch scripts.stamp)
add_custom_target(converter_scripts ALL DEPENDS scripts.stamp)
