gridrule_library(passes . gridrule_analysis)
