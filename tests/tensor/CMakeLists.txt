nngauge_test(tensor USES tensor)
