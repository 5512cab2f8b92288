gridrule_library(circuit . gridrule_world)
