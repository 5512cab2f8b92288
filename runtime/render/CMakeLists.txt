gridrule_library(render . gridrule_simulation)
