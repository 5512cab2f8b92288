gridrule_library(formats . gridrule_simulation gridrule_output)
