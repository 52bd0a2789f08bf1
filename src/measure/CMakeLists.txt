nngauge_library(measure USES backend base os profile stats tensor)
