nngauge_library(models USES backend base graph measure os)
