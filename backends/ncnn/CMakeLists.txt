nngauge_runtime_root(ncnn)
set(NNGAUGE_NCNN_SOURCE "${NNGAUGE_CACHE}/ncnn-source" CACHE PATH "What a cross build compiles ncnn from")
file(GLOB config "${root}/lib*/cmake/ncnn/ncnnConfig.cmake")
if(NOT config AND NOT (CMAKE_CROSSCOMPILING AND EXISTS "${NNGAUGE_NCNN_SOURCE}/VERSION.txt"))
  nngauge_unavailable(ncnn)
  return()
endif()

# ncnn's makers use the NDK's OpenMP. No device has that library, so it is linked in.
set(static_openmp -fopenmp -static-openmp)
if(OHOS OR ANDROID)
  include(CheckCXXSourceCompiles)
  block()
    list(JOIN static_openmp " " CMAKE_REQUIRED_FLAGS)
    check_cxx_source_compiles("#include <omp.h>\nint main() { return omp_get_max_threads(); }"
      NNGAUGE_HAS_STATIC_OPENMP)
  endblock()
  if(NNGAUGE_HAS_STATIC_OPENMP)
    find_package(OpenMP REQUIRED COMPONENTS CXX)
    set(NCNN_SIMPLEOMP OFF CACHE BOOL "" FORCE)
  elseif(NOT config)
    message(WARNING "This NDK has no libomp.a, so ncnn gets its simple thread pool, and its times "
      "on several threads are not those of its makers' builds. A newer NDK has that library.")
    set(NCNN_SIMPLEOMP ON CACHE BOOL "" FORCE)
  endif()
endif()

if(config)
  list(GET config 0 config)
  set(ncnn_FIND_QUIETLY ON)
  include("${config}")
  set_target_properties(ncnn PROPERTIES IMPORTED_GLOBAL ON)
else()
  file(READ "${NNGAUGE_NCNN_SOURCE}/VERSION.txt" NCNN_VERSION)
  foreach(part IN ITEMS BUILD_TOOLS BUILD_EXAMPLES BUILD_BENCHMARK INSTALL_SDK PIXEL C_API PLATFORM_API)
    set(NCNN_${part} OFF CACHE BOOL "")
  endforeach()
  # It opens the system's Vulkan at run time, so a device with none still loads it.
  if(OHOS OR ANDROID)
    set(NCNN_VULKAN ON CACHE BOOL "")
  endif()
  # As in its makers' releases: the compiler's own C++ standard, and on Android -O3.
  block()
    unset(CMAKE_UNITY_BUILD)
    unset(CMAKE_CXX_STANDARD)
    unset(CMAKE_CXX_EXTENSIONS)
    if(ANDROID)
      string(REPLACE -O2 -O3 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
    endif()
    add_subdirectory("${NNGAUGE_NCNN_SOURCE}" ncnn EXCLUDE_FROM_ALL SYSTEM)
  endblock()
  # ncnn adds -ffast-math only to a build that is called Release, and the app's is called Debug.
  target_compile_options(ncnn PRIVATE -w -ffast-math)
endif()

function(drop_from_ncnn property item)
  get_property(items TARGET ncnn PROPERTY ${property})
  list(REMOVE_ITEM items ${item})
  set_property(TARGET ncnn PROPERTY ${property} ${items})
endfunction()

# On Android ncnn passes this on, but the plug-in throws. -fno-rtti must stay: the plug-in derives
# from ncnn's classes, which then have no type information.
drop_from_ncnn(INTERFACE_COMPILE_OPTIONS -fno-exceptions)
# Its simple thread pool asks for this library, and Android has none. Threads::Threads serves.
drop_from_ncnn(INTERFACE_LINK_LIBRARIES pthread)
if(NNGAUGE_HAS_STATIC_OPENMP)
  set_property(TARGET OpenMP::OpenMP_CXX PROPERTY INTERFACE_LINK_LIBRARIES ${static_openmp})
endif()

nngauge_plugin(ncnn)
target_link_libraries(nngauge_backend_ncnn PRIVATE ncnn)
target_compile_definitions(nngauge_backend_ncnn PRIVATE NCNN_HAS_OPENMP=$<BOOL:${NCNN_OPENMP}>)
