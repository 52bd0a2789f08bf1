nngauge_library(jobs USES accuracy backend base benchmark conclusion convert diverge inputs measure
  models os profile remote result tasks)
