# Puts the toolchain's loader and libraries beside the agent, so that it needs only a kernel.
# The last three are empty since glibc 2.34, but the runtimes' wheels still name them.
set(libraries ld-linux-aarch64.so.1 libc.so.6 libm.so.6 libstdc++.so.6 libgcc_s.so.1 libgomp.so.1
  libdl.so.2 libpthread.so.0 librt.so.1)
foreach(name IN LISTS libraries)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=${name}
    OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  if(NOT IS_ABSOLUTE "${found}")
    message(FATAL_ERROR "${CMAKE_CXX_COMPILER} has no ${name}, which the standalone agent needs.")
  endif()
  file(REAL_PATH "${found}" found)
  set(copy "${NNGAUGE_AGENT_DIR}/lib/${name}")
  add_custom_command(OUTPUT "${copy}" DEPENDS "${found}" COMMENT "Copying ${name}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${found}" "${copy}")
  target_sources(agent PRIVATE "${copy}")
endforeach()
