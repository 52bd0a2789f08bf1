# As objects, so that it can be linked once more with a sanitizer.
add_library(conformance_suite OBJECT EXCLUDE_FROM_ALL conformance_test.cpp)
target_link_libraries(conformance_suite PUBLIC test_support nngauge_backend)
nngauge_test(conformance SOURCES $<TARGET_OBJECTS:conformance_suite> USES backend)

function(conformance_on_gpu backend driver)
  add_test(NAME conformance_gpu_${backend} COMMAND conformance_test "--gtest_filter=*/${backend}")
  set_tests_properties(conformance_gpu_${backend} PROPERTIES
    ENVIRONMENT "NNGAUGE_TEST_GPU=1;NODEVICE_SELECT=1;VK_ICD_FILENAMES=${driver}")
endfunction()
if(NOT CMAKE_CROSSCOMPILING)
  file(GLOB lavapipe /usr/share/vulkan/icd.d/lvp_icd*.json)
  list(JOIN lavapipe : lavapipe)
  conformance_on_gpu(ncnn "${lavapipe}")
  conformance_on_gpu(tflite "${NNGAUGE_CACHE}/test-data/vk_swiftshader_icd.json")
endif()
