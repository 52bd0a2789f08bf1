nngauge_library(app USES agent workspace)
