nngauge_test(graph USES graph os)
