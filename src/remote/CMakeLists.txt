nngauge_library(remote USES agent result)
