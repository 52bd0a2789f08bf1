# It links no runtime: the system's libraries are opened when the plug-in is.
nngauge_plugin(hiai)
target_link_libraries(nngauge_backend_hiai PRIVATE ${CMAKE_DL_LIBS})
