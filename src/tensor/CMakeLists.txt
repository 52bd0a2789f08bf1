nngauge_library(tensor USES base LIBRARIES minizip)
