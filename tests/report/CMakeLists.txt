nngauge_test(report USES report)
