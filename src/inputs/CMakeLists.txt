nngauge_library(inputs USES base media models os tensor)
