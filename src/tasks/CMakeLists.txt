nngauge_library(tasks USES accuracy base media os result tensor)
