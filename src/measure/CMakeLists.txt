nngauge_library(measure USES backend os profile stats)
