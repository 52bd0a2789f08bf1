nngauge_test(conformance USES backend)
