nngauge_test(base USES base)
