# Fills FOLDER with links to PLUGIN, and to the libraries that it needs and a device lacks.
# OPENED are further ones, which its runtime opens by itself.
# FOR_APP adds copies of those libraries to FOLDER instead. A CROSS build also gives:
#   ROOT       the runtime's SDK
#   LINKED     what the plug-in was linked to, which decides between files of one name
#   TOOLCHAIN  the folders of the compiler's own libraries
cmake_minimum_required(VERSION 3.25)

# An NDK has these beside the system's libraries, but a device does not. DevEco Studio packs the
# C++ library itself.
set(not_on_devices libomp.so)
if(NOT FOR_APP)
  list(APPEND not_on_devices libc++_shared.so)
endif()

function(gather_as_this_machine_loads result)
  file(GET_RUNTIME_DEPENDENCIES MODULES "${PLUGIN}"
    RESOLVED_DEPENDENCIES_VAR libraries UNRESOLVED_DEPENDENCIES_VAR of_the_device
    CONFLICTING_DEPENDENCIES_PREFIX twice
    PRE_EXCLUDE_REGEXES "^libstdc" "^libgcc_s"
    POST_EXCLUDE_REGEXES "^/lib" "^/usr/lib" POST_INCLUDE_REGEXES "/libgomp")
  foreach(name IN LISTS twice_FILENAMES)
    list(GET twice_${name} 0 first)
    list(APPEND libraries "${first}")
  endforeach()
  set(${result} "${libraries}" PARENT_SCOPE)
endfunction()

function(names_needed_by file result)
  execute_process(COMMAND "${CMAKE_OBJDUMP}" -p "${file}"
    OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "\n +NEEDED +[^\r\n]+" names "${headers}")
  list(TRANSFORM names REPLACE "\n +NEEDED +" "")
  set(${result} "${names}" PARENT_SCOPE)
endfunction()

# Gives the first of the files that is for the plug-in's processor, since an SDK may serve several.
function(first_that_fits result)
  set(e_machine OFFSET 18 LIMIT 2 HEX)
  file(READ "${PLUGIN}" wanted ${e_machine})
  set(${result} "" PARENT_SCOPE)
  foreach(file IN LISTS ARGN)
    if(EXISTS "${file}")
      file(READ "${file}" machine ${e_machine})
      if(machine STREQUAL wanted)
        set(${result} "${file}" PARENT_SCOPE)
        return()
      endif()
    endif()
  endforeach()
endfunction()

# Gives the file to bring for `name`, which `user` needs, or nothing.
function(locate name user result)
  cmake_path(GET user FILENAME user_name)
  if(name MATCHES "/")
    message(FATAL_ERROR "${user_name} needs ${name} by that path, which no device has. That "
      "library has no soname. Link it with -Wl,-soname, or give it one with patchelf --set-soname.")
  endif()
  set(candidates "")
  if(ROOT)
    file(GLOB_RECURSE anywhere FOLLOW_SYMLINKS "${ROOT}/${name}")
    foreach(neighbour IN LISTS user LINKED)
      cmake_path(REPLACE_FILENAME neighbour "${name}")
      if(neighbour IN_LIST anywhere)
        list(APPEND candidates "${neighbour}")
      endif()
    endforeach()
    list(APPEND candidates ${anywhere})
  endif()
  first_that_fits(file ${candidates})

  if(NOT file)
    list(TRANSFORM TOOLCHAIN APPEND "/${name}" OUTPUT_VARIABLE candidates)
    first_that_fits(file ${candidates})
    if(NOT file)
      message(WARNING "${user_name} needs ${name}, which is neither in '${ROOT}' nor in the "
        "toolchain. Unless the device has it, put it into that folder.")
    elseif(NOT name IN_LIST not_on_devices)
      set(file "")
    endif()
  endif()
  set(${result} "${file}" PARENT_SCOPE)
endfunction()

# GET_RUNTIME_DEPENDENCIES goes by rpaths, and builds for OpenHarmony and Android have none.
function(gather_by_name result)
  set(libraries "")
  set(seen "")
  set(waiting "${PLUGIN}")
  while(waiting)
    list(POP_FRONT waiting user)
    names_needed_by("${user}" names)
    list(REMOVE_ITEM names ${seen} "")
    list(APPEND seen ${names})
    foreach(name IN LISTS names)
      locate("${name}" "${user}" file)
      list(APPEND libraries ${file})
      list(APPEND waiting ${file})
    endforeach()
  endwhile()
  set(${result} "${libraries}" PARENT_SCOPE)
endfunction()

if(CROSS)
  gather_by_name(libraries)
else()
  gather_as_this_machine_loads(libraries)
endif()

list(APPEND libraries ${OPENED})
if(NOT FOR_APP)
  file(REMOVE_RECURSE "${FOLDER}")
  list(APPEND libraries "${PLUGIN}")
endif()
file(MAKE_DIRECTORY "${FOLDER}")
foreach(file IN LISTS libraries)
  cmake_path(GET file FILENAME name)
  if(FOR_APP)
    file(COPY_FILE "${file}" "${FOLDER}/${name}" ONLY_IF_DIFFERENT)
  else()
    file(CREATE_LINK "${file}" "${FOLDER}/${name}" SYMBOLIC)
  endif()
endforeach()
