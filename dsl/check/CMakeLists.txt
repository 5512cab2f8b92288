gridrule_library(check . gridrule_document gridrule_analysis)
