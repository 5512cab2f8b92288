gridrule_library(tally . gridrule_world gridrule_passes)
