nngauge_test(formats USES formats)
