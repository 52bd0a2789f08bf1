# nngauge_link_archives(<target> <root> [OPTIONAL <symbols>...]) links a runtime that was built
# statically: every archive under the root, in whatever order they need. OPTIONAL names what the
# plug-in refers to weakly, which alone takes nothing out of an archive. WHOLE <archives>... is for
# those whose kernels register themselves.
function(nngauge_link_archives target root)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "WHOLE;OPTIONAL")
  file(GLOB_RECURSE archives FOLLOW_SYMLINKS "${root}/*.a")
  set(pulled "")
  if(arg_OPTIONAL)
    execute_process(COMMAND "${CMAKE_NM}" --extern-only --defined-only ${archives}
      OUTPUT_VARIABLE defined ERROR_QUIET)
    foreach(symbol IN LISTS arg_OPTIONAL)
      if(defined MATCHES " ${symbol}\r?\n")
        list(APPEND pulled -Wl,--undefined=${symbol})
      endif()
    endforeach()
  endif()
  if(arg_WHOLE)
    list(REMOVE_ITEM archives ${arg_WHOLE})
    list(PREPEND archives -Wl,--whole-archive ${arg_WHOLE} -Wl,--no-whole-archive)
  endif()
  # In the app all runtimes share a process, so none may export its libraries' symbols. One archive
  # too few must fail here, and not when a device loads the plug-in.
  target_link_libraries(${target} PRIVATE ${pulled} -Wl,--exclude-libs,ALL -Wl,--no-undefined
    -Wl,--start-group ${archives} -Wl,--end-group
    Threads::Threads ${CMAKE_DL_LIBS} $<$<BOOL:${ANDROID}>:log>)
endfunction()
