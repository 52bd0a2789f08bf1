nngauge_library(benchmark NO_HOT_LOOPS USES accuracy base inputs measure models os profile result stats stream tasks
  tensor)
