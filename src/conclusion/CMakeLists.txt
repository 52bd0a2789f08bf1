nngauge_library(conclusion USES base os result)
