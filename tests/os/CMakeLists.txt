nngauge_test(os USES os)
