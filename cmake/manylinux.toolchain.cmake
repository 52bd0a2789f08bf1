# gcc 11 and glibc 2.28 from conda-forge: what they build also runs on Ubuntu 22.04 and RHEL 9.
set(tools "$ENV{NNGAUGE_CACHE}/manylinux")
set(CMAKE_C_COMPILER "${tools}/bin/x86_64-conda-linux-gnu-gcc")
set(CMAKE_CXX_COMPILER "${tools}/bin/x86_64-conda-linux-gnu-g++")
# gcc 11's own libstdc++ must come before the newer one beside it, whose symbols older systems lack.
foreach(kind IN ITEMS EXE SHARED MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "-L${tools}/x86_64-conda-linux-gnu/lib")
endforeach()
