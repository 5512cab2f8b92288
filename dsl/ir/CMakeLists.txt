gridrule_library(ir . gridrule_source)
