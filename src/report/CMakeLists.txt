nngauge_library(report USES base os result tensor LIBRARIES utf8proc xlsxwriter)
