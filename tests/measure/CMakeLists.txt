nngauge_test(measure USES jobs)
