nngauge_library(workspace USES service LIBRARIES minizip Threads::Threads)
