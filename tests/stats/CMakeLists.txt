nngauge_test(stats USES stats)
