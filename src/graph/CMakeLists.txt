nngauge_library(graph USES base formats tensor)
