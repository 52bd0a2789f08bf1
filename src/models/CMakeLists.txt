nngauge_library(models NO_HOT_LOOPS USES backend base graph measure os)
