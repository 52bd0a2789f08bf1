nngauge_library(result USES base graph os tensor)
