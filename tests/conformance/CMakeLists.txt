# As objects, so that it can be linked once more with a sanitizer.
add_library(conformance_suite OBJECT EXCLUDE_FROM_ALL conformance_test.cpp)
target_link_libraries(conformance_suite PUBLIC test_support nngauge_backend)
nngauge_test(conformance SOURCES $<TARGET_OBJECTS:conformance_suite> USES backend)
