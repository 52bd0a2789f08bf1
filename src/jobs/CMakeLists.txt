nngauge_library(jobs USES inputs measure result)
