nngauge_library(accuracy USES tensor LIBRARIES highway Threads::Threads)
