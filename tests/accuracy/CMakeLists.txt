nngauge_test(accuracy USES diverge)
