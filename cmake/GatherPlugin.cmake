# Fills FOLDER with links to PLUGIN, and to the libraries that it needs and a device lacks.
cmake_minimum_required(VERSION 3.25)
if(NOT CROSS)
  set(lacked POST_INCLUDE_REGEXES "/libgomp")
endif()
file(GET_RUNTIME_DEPENDENCIES MODULES "${PLUGIN}"
  RESOLVED_DEPENDENCIES_VAR libraries UNRESOLVED_DEPENDENCIES_VAR of_the_device
  CONFLICTING_DEPENDENCIES_PREFIX twice
  POST_EXCLUDE_REGEXES "^/lib" "^/usr/lib" ${lacked})
foreach(name IN LISTS twice_FILENAMES)
  list(GET twice_${name} 0 first)
  list(APPEND libraries "${first}")
endforeach()

file(REMOVE_RECURSE "${FOLDER}")
file(MAKE_DIRECTORY "${FOLDER}")
foreach(file IN LISTS PLUGIN libraries)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK "${file}" "${FOLDER}/${name}" SYMBOLIC)
endforeach()
file(TOUCH "${FOLDER}.stamp")
