nngauge_library(inputs USES backend base media models os tensor)
