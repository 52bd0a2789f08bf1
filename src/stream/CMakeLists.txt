nngauge_library(stream USES base inputs measure models tensor)
