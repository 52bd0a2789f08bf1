nngauge_test(report USES conclusion profile report)
