gridrule_library(simulation . gridrule_check gridrule_execute gridrule_golly)
