gridrule_library(reference . gridrule_world)
