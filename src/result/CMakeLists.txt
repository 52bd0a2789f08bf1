nngauge_library(result USES base os tensor accuracy backend graph profile)
