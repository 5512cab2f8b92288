gridrule_library(tally . gridrule_state gridrule_passes)
