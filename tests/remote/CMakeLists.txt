nngauge_test(remote USES remote)
