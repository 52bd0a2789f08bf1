nngauge_library(result NO_HOT_LOOPS USES base graph os tensor)
