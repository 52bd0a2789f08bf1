# The page, as one file beside the plug-ins.
set(node "${NNGAUGE_CACHE}/node/bin/node")
set(page "${NNGAUGE_PLUGIN_DIR}/page.html")
if(NOT EXISTS "${node}" OR NOT EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/node_modules/vite")
  message(WARNING "The page is left out: `tools/setup.sh web` has not installed its tools.")
  return()
endif()
file(GLOB_RECURSE files CONFIGURE_DEPENDS src/*)
add_custom_command(OUTPUT "${page}"
  COMMAND "${node}" node_modules/vite/bin/vite.js build --logLevel warn --outDir "${NNGAUGE_PLUGIN_DIR}"
  DEPENDS ${files} vite.config.js package-lock.json
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  COMMENT "Building the page")
add_custom_target(page ALL DEPENDS "${page}")
