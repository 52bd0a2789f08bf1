nngauge_library(workspace USES backend base conclusion inputs measure models os report result service
  LIBRARIES minizip Threads::Threads)
