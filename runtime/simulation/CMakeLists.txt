gridrule_library(simulation . gridrule_load gridrule_execute)
