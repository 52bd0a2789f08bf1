nngauge_test(result USES result)
