gridrule_library(circuit . gridrule_state)
