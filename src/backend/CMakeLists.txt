nngauge_library(backend USES tensor os)
