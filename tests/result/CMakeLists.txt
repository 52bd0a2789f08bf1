nngauge_test(result USES conclusion)
