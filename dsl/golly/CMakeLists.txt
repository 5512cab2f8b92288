gridrule_library(golly . gridrule_syntax gridrule_pattern)
gridrule_optimise(gridrule_golly 1)
