nngauge_library(stats USES base)
