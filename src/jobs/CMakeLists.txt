nngauge_library(jobs USES convert inputs measure result)
