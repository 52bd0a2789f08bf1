nngauge_library(graph USES base tensor)
