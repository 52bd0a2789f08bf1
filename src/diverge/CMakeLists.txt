nngauge_library(diverge USES accuracy base graph measure models result tensor)
