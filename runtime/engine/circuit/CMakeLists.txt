gridrule_library(circuit . gridrule_world gridrule_passes)
