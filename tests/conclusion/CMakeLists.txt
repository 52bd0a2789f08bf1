nngauge_test(conclusion USES conclusion)
