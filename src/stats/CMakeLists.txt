nngauge_library(stats)
