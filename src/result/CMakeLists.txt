nngauge_library(result USES base os tensor accuracy backend convert graph profile stats)
