gridrule_library(hashlife . gridrule_execute)
