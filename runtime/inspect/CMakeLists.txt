gridrule_library(inspect . gridrule_api)
