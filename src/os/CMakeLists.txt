nngauge_library(os USES base LIBRARIES Threads::Threads ${CMAKE_DL_LIBS})
