nngauge_library(inputs USES tensor accuracy os)
