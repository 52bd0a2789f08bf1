nngauge_test(diverge USES diverge)
