# Readers of file formats, for the core and the plug-ins alike. They use nothing else of ours.
file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp)
add_library(nngauge_formats STATIC ${files})
target_include_directories(nngauge_formats PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(nngauge_formats PUBLIC header_libraries PRIVATE nngauge_warnings)
