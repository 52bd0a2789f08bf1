nngauge_library(profile USES base os result)
