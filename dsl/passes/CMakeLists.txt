gridrule_library(passes . gridrule_analysis)
gridrule_optimise(gridrule_passes 2)
