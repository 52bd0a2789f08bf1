# The HarmonyOS NDK's toolchain, for other people's projects that do not know the system name OHOS.
# XNNPACK refuses that name, and under it cpuinfo leaves out the code that reads the processor.
if(NOT EXISTS "$ENV{OHOS_NDK}/build/cmake/ohos.toolchain.cmake")
  message(FATAL_ERROR "OHOS_NDK is '$ENV{OHOS_NDK}', which holds no build/cmake/ohos.toolchain.cmake. "
    "Export it as the SDK's native/ folder.")
endif()
include("$ENV{OHOS_NDK}/build/cmake/ohos.toolchain.cmake")
set(CMAKE_SYSTEM_NAME Linux)
