nngauge_library(workspace NO_HOT_LOOPS USES backend base conclusion inputs measure models os report result service
  LIBRARIES minizip Threads::Threads)
