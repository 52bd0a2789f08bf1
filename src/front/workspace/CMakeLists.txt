nngauge_library(workspace USES backend base conclusion inputs measure os report result service
  LIBRARIES minizip Threads::Threads)
