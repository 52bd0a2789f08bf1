nngauge_library(graph USES tensor)
