nngauge_test(measure USES benchmark)
