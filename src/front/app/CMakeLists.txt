nngauge_library(app USES base os remote workspace)
