nngauge_test(profile USES profile)
