nngauge_library(jobs NO_HOT_LOOPS USES accuracy backend base benchmark conclusion convert diverge inputs measure
  models os profile remote result tasks)
