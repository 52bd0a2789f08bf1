nngauge_test(inputs USES inputs)
