gridrule_library(formats . gridrule_simulation)
