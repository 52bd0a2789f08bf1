nngauge_library(report NO_HOT_LOOPS USES base os result tensor LIBRARIES utf8proc xlsxwriter)
