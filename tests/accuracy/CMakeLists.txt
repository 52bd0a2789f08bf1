nngauge_test(accuracy USES accuracy)
