nngauge_library(report USES result LIBRARIES xlsxwriter)
