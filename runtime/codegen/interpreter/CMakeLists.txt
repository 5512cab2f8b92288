gridrule_library(interpreter . gridrule_state)
