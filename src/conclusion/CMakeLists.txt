nngauge_library(conclusion NO_HOT_LOOPS USES base os result)
