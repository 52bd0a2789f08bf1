nngauge_library(base LIBRARIES sha2)
