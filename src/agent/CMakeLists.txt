nngauge_library(agent USES measure)
