nngauge_library(benchmark USES accuracy base inputs measure models os profile result stats stream tasks
  tensor)
