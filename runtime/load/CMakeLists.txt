gridrule_library(load . gridrule_check gridrule_golly gridrule_support)
